package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func configCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "config",
		Usage:       "Inspect the configuration",
		Description: cmdline.Examples("devtool config show", "devtool config schema"),
		Subcommands: []*cmdline.Command{{
			Name:        "show",
			Usage:       "Print each effective setting and where it came from",
			Description: cmdline.Examples("devtool config show", "devtool config show --json"),
			Flags:       []cli.Flag{jsonFlag()},
			Action:      action(0, 0, showConfig),
		}, {
			Name:  "schema",
			Usage: "Print the settings' JSON Schema, for editors",
			Description: "Editors that use Taplo read it once a file starts with the line\n`#:schema ./devtool.schema.json`.\n\n" +
				cmdline.Examples("devtool config schema > devtool.schema.json"),
			Action: action(0, 0, func(_ context.Context, c *call) error { return ui.WriteJSON(c.Out, config.NewSchema()) }),
		}},
	}
}

func showConfig(ctx context.Context, c *call) error {
	cfg, err := c.app.Config(ctx)
	if err != nil {
		return err
	}
	for _, command := range cfg.Commands() {
		if !command.Trusted {
			c.Warnf("%s: %s is not in effect until `devtool trust`", command.Origin, command.Key)
		}
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			Settings []config.Setting `json:"settings"`
		}{cfg.List()})
	}
	for _, s := range cfg.List() {
		c.Out.Printf("%s = %s  %s\n", words.Safe(s.Key), words.Safe(s.Value), c.Out.Paint(ui.Dim, "# "+words.Safe(s.Origin)))
	}
	return nil
}
