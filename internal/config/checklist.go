package config

// Checklist is the [checklist] table.
type Checklist struct{}

func defaultChecklist() Checklist { return Checklist{} }
