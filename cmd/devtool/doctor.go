package main

import (
	"context"
	"fmt"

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
	results, err := c.app.Doctor(ctx, c.flag.Bool("fix"))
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
		printResults(c.Out, results)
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

// printResults writes a line for each result, and each fix after the last in a row that needs it.
func printResults(out *ui.Stream, results []doctor.Result) {
	styles := map[doctor.Status]ui.Style{
		doctor.OK: ui.Green, doctor.Fixed: ui.Green, doctor.Fault: ui.Red, doctor.Absent: ui.Dim, doctor.Skipped: ui.Dim,
	}
	width := 0
	for _, r := range results {
		width = max(width, len(r.Check))
	}
	indent := len(doctor.Skipped) + 2 + width + 2
	for i, r := range results {
		status := out.Paint(styles[r.Status], fmt.Sprintf("%-*s", len(doctor.Skipped), r.Status))
		out.Printf("%s  %-*s  %s\n", status, width, r.Check, out.Fold(r.Detail, indent))
		if r.Fix != "" && (i+1 == len(results) || results[i+1].Fix != r.Fix) {
			out.Printf("%*s%s\n", indent, "", out.Paint(ui.Cyan, out.Fold("fix: "+r.Fix, indent)))
		}
	}
}
