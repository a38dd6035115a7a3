package config

// Checklist is the [checklist] table.
type Checklist struct {
	PrePush   bool                   `toml:"pre_push" doc:"Run the removal checklist on the commits of each push, and refuse the push on an error."`
	Allow     []string               `toml:"allow" doc:"Paths, in gitignore style, where nothing is reported."`
	GuidesDir string                 `toml:"guides_dir" doc:"The folder of how-to guides, from the top of the repository."`
	Removal   map[string]RemovalItem `toml:"removal" doc:"Changes to the removal checklist's items, and items of your own, by name."`
	Guides    map[string]GuideItem   `toml:"guides" doc:"Changes to the guide checklist's items, and items of your own, by name."`
}

// RemovalItem is a [checklist.removal.NAME] table. What it leaves out stays as built in.
type RemovalItem struct {
	Title      string   `toml:"title" doc:"What is true when the item is ticked."`
	Severity   string   `toml:"severity" enum:"error,warning,off" doc:"The severity of the item's certain findings, or off to drop the item."`
	Paths      []string `toml:"paths" doc:"Paths, in gitignore style, that belong to the item besides its built-in ones; a leading ! takes paths away."`
	MustChange bool     `toml:"must_change" doc:"Ask for a change to one of the paths whenever something that users see is removed."`
}

// GuideItem is a [checklist.guides.NAME] table. What it leaves out stays as built in.
type GuideItem struct {
	Severity string   `toml:"severity" enum:"error,warning,off" doc:"The severity of the item's findings, or off to drop the item."`
	Headings []string `toml:"headings" doc:"The headings that satisfy the item; an item of your own requires a section with one of them."`
	Min      int      `toml:"min" doc:"The least number of steps."`
	Max      int      `toml:"max" doc:"The greatest number of steps."`
}

func defaultChecklist() Checklist { return Checklist{GuidesDir: "docs/workflows"} }
