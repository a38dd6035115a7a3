package main

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
)

// version repeats the VERSION file, so that a plain `go build` has it too. A test keeps them equal.
const version = "0.2.0"

// commit is set by scripts/build.sh.
var commit string

func versionCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "version",
		Usage:       "Print the version and the commit that it was built from",
		Description: cmdline.Examples("devtool version", "devtool version --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      action(0, 0, showVersion),
	}
}

func showVersion(_ context.Context, c *call) error {
	build := struct {
		Version  string `json:"version"`
		Commit   string `json:"commit"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{version, cmp.Or(commit, stampedCommit(), "unknown"), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, build)
	}
	c.Out.Printf("devtool %s (commit %s, %s, %s)\n", build.Version, build.Commit, build.Go, build.Platform)
	return nil
}

// stampedCommit is what the Go tool recorded, in the form that scripts/build.sh uses.
func stampedCommit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	var id, dirty string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			id = setting.Value[:min(12, len(setting.Value))]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = "-dirty"
		}
	}
	return id + dirty
}
