package config

// Agent is the [agent] table.
type Agent struct{}

func defaultAgent() Agent { return Agent{} }
