package config

// Relay is the [relay] table.
type Relay struct{}

func defaultRelay() Relay { return Relay{} }
