package config

// Pane is the [pane] table.
type Pane struct{}

func defaultPane() Pane { return Pane{} }
