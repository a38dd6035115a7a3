package config

// Release is the [release] table.
type Release struct{}

func defaultRelease() Release { return Release{} }
