package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/config"
	"devtool/internal/ui"
)

func configCommand() *cli.Command {
	return &cli.Command{
		Name:        "config",
		Usage:       "Inspect the configuration",
		Description: examples("devtool config show", "devtool config schema"),
		Subcommands: []*cli.Command{{
			Name:        "show",
			Usage:       "Print each effective setting and where it came from",
			Description: examples("devtool config show", "devtool config show --json"),
			Flags:       []cli.Flag{jsonFlag()},
			Action:      action(0, 0, showConfig),
		}, {
			Name:  "schema",
			Usage: "Print the settings' JSON Schema, for editors",
			Description: "Editors that use Taplo read it once a file starts with the line\n`#:schema ./devtool.schema.json`.\n\n" +
				examples("devtool config schema > devtool.schema.json"),
			Action: action(0, 0, func(_ context.Context, c *call) error { return ui.WriteJSON(c.Out, config.NewSchema()) }),
		}},
	}
}

func showConfig(ctx context.Context, c *call) error {
	cfg, err := c.config(ctx)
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
		c.Out.Printf("%s = %s  %s\n", ui.Safe(s.Key), ui.Safe(s.Value), c.Out.Paint(ui.Dim, "# "+ui.Safe(s.Origin)))
	}
	return nil
}
