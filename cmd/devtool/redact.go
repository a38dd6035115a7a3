package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact"
)

func redactCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "redact",
		Usage:       "Find secrets and replace them with placeholders",
		Description: cmdline.Examples("devtool redact scan", "devtool redact add phone --preset phone-us"),
		Subcommands: []*cmdline.Command{
			redactStagedCommand(), redactScanCommand(), redactHistoryCommand(), redactApplyCommand(),
			redactRestoreCommand(), redactAllowCommand(), redactTextCommand(), redactAddCommand(),
			redactRulesCommand(), redactFilterCommand(),
		},
	}
}

// reportResult prints the findings and the failures, and returns the verdict.
func reportResult(c *call, result redact.Result) error {
	err := c.report(report.Report{Findings: result.Findings, Incomplete: result.Incomplete()})
	for _, failure := range result.Failures {
		c.PrintError(failure)
	}
	return err
}

// reportScan is reportResult, followed by what was and was not looked at.
func reportScan(c *call, result redact.Result, scanned string) error {
	err := reportResult(c, result)
	summary := fmt.Sprintf("Scanned %s, %.1f MB: %s", scanned, float64(result.Bytes)/1e6, tally(result.Findings))
	if result.Accepted > 0 {
		summary += fmt.Sprintf(", %d in the baseline", result.Accepted)
	}
	c.Err.Printf("%s.\n", summary)
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(result.Skipped)) {
		skipped = append(skipped, fmt.Sprintf("%s (%d)", reason, result.Skipped[reason]))
	}
	if skipped != nil {
		c.Err.Printf("Skipped: %s.\n", strings.Join(skipped, ", "))
	}
	return err
}

func tally(findings []report.Finding) string {
	counts := map[report.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	return words.Count(counts[report.Error], "error") + ", " + words.Count(counts[report.Warning], "warning")
}
