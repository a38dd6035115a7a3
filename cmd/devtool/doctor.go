package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/doctor"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func doctorCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "doctor",
		Usage: "Check the set-up here, and say how to mend each fault",
		Description: "It contacts no host and prints no token. Exits 1 while a fault remains.\n\n" +
			cmdline.Examples("devtool doctor", "devtool doctor --fix"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "fix", Usage: "install the hooks, ignore the private files and forget dead workers"},
			jsonFlag(),
		},
		Action: action(0, 0, runDoctor),
	}
}

func runDoctor(ctx context.Context, c *call) error {
	results, err := doctor.Run(ctx, c.doctorChecks(ctx), c.flag.Bool("fix"))
	if err != nil {
		return err
	}
	faults, fixable := doctor.Faults(results)
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, struct {
			OK     bool            `json:"ok"`
			Checks []doctor.Result `json:"checks"`
		}{faults == 0, results})
	} else {
		doctor.Print(c.Out, results)
		switch {
		case faults == 0:
			c.Out.Printf("\nNo faults.\n")
		case fixable == 0:
			c.Out.Printf("\n%s.\n", words.Count(faults, "fault"))
		default:
			c.Out.Printf("\n%s; `devtool doctor --fix` mends %d.\n", words.Count(faults, "fault"), fixable)
		}
	}
	if err == nil && faults > 0 {
		return errs.Exit(errs.ExitRefused)
	}
	return err
}
