package main

import (
	"slices"
	"strings"

	"devtool/internal/app"
)

// paneOptions reads --socket, if the command has that flag, and the name by which `pane` was called.
func paneOptions(c *call) app.PaneOptions {
	options := app.PaneOptions{Socket: c.flag.String("socket")}
	last := slices.IndexFunc(c.Names, func(name string) bool { return name == "pane" || name == "term" })
	if last >= 0 {
		options.CalledAs = strings.Join(c.Names[:last+1], " ")
	}
	return options
}
