package config

// Hooks is the [hooks] table.
type Hooks struct{}

func defaultHooks() Hooks { return Hooks{} }
