package release

import (
	"context"
	"fmt"
	"path"

	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/workflow"
)

func checkWorkflows(_ context.Context, s *checkState) (outcome, error) {
	found, err := workflow.Check(s.files, s.settings.OnPath)
	switch {
	case err != nil:
		return outcome{}, err
	case found.Workflows == 0:
		return skip("no workflow; commit one in %s", workflow.Folder), nil
	case !found.Node:
		return skip("no step runs beside a package.json, whose programs this gate looks for"), nil
	}
	var o outcome
	for _, call := range found.Calls {
		// npx goes by the package's name only where that leaves no doubt about the program.
		fix := "npx " + call.Program
		if path.Base(call.Package) == call.Program {
			fix = "npx " + call.Package
		}
		severity := report.Error
		if call.Unsure {
			severity = report.Warning
		}
		o.addAt(severity, call.File, call.Line,
			fmt.Sprintf("%s is not on PATH here: it is a program of the dependency %s", call.Program, call.Package),
			fmt.Sprintf("run it as `%s`; if the runner has it, add it to release.on_path", fix))
	}
	for _, place := range found.Unparsed {
		o.addAt(report.Warning, place.File, place.Line,
			"this script does not parse as shell, so a bare call in it may be missed",
			"correct it, or name its language with `shell:`")
	}
	good := "no failing call found in " + words.Count(found.Workflows, "workflow")
	return o.withSummary(good, words.Count(o.failures(), "bare call")+" will fail"), nil
}
