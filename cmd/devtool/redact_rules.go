package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/redact"
)

func redactRulesCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "rules",
		Usage:       "List the rules in force here",
		Description: cmdline.Examples("devtool redact rules", "devtool redact rules --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      action(0, 0, redactRules),
	}
}

func redactRules(ctx context.Context, c *call) error {
	r, err := c.app.Redactor(ctx)
	if err != nil {
		return err
	}
	c.app.WarnOfNotes(r)
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			Rules []redact.Rule `json:"rules"`
		}{r.Rules()})
	}
	rows := [][]string{{"RULE", "SOURCE", "ACTION", "DESCRIPTION"}}
	for _, rule := range r.Rules() {
		rows = append(rows, []string{rule.ID, rule.Source, rule.Action, rule.Description})
	}
	c.Out.Table(rows)
	return nil
}
