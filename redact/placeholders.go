package redact

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
)

// placeholderRule is what a placeholder is reported under. It is in no Set:
// the scanner meets placeholders anyway, to leave them alone.
var placeholderRule = &match.Rule{ID: "placeholder", Action: match.Warn}

// isProse reports whether a file is a note, a log or a record. No build reads those.
func isProse(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch path.Ext(name) {
	case ".txt":
		return name != "cmakelists.txt" && !strings.HasPrefix(name, "requirements") && !strings.HasPrefix(name, "constraints")
	case ".md", ".markdown", ".mdx", ".rst", ".adoc", ".org", ".text", ".tex", ".rtf", ".eml", ".mbox",
		".log", ".out", ".err", ".trace", ".har", ".jsonl", ".ndjson", ".csv", ".tsv":
		return true
	case "":
		return slices.Contains([]string{"readme", "notes", "todo", "changelog", "changes", "news", "authors", "contributors", "log"}, name)
	}
	return strings.Contains(name, ".log.") // rotated
}

// isComment reports whether a line is nothing but a comment.
func isComment(line []byte) bool {
	line = bytes.TrimSpace(line)
	return slices.ContainsFunc([]string{"# ", "//", "/*", "* ", "-- ", "; ", "<!--"}, func(start string) bool {
		return bytes.HasPrefix(line, []byte(start))
	})
}

// breaksOthers reports whether a placeholder here leaves everyone else without a value that they need.
func (r *Redactor) breaksOthers(path string, o occurrence) bool {
	switchedOff := slices.Contains(r.config.Redact.Disable, placeholderRule.ID) || r.allowedByTeam.Has(path)
	return !switchedOff && !isProse(path) && !o.inComment
}

// harmfulPlaceholders lists those of a file's placeholders that are to be reported.
func (r *Redactor) harmfulPlaceholders(path string, found inventory) []occurrence {
	return slices.DeleteFunc(slices.Clone(found.placeholders), func(o occurrence) bool { return !r.breaksOthers(path, o) })
}

func asPlaceholder(*match.Rule, int) report.Finding {
	return report.Finding{
		Severity: report.Warning,
		Message:  "a placeholder in code or settings: nobody else has the value, so their build may break",
		Hint:     "read the value from the environment or an ignored file",
	}
}

// placeholderWarning is for a file whose committed version has placeholders for these matches.
func (w *worker) placeholderWarning(path string, matches inventory) []report.Finding {
	i := slices.IndexFunc(matches.listed, func(o occurrence) bool { return w.breaksOthers(path, o) })
	if i < 0 {
		return nil
	}
	warning := asPlaceholder(placeholderRule, 1)
	warning.Rule, warning.File, warning.Line = placeholderRule.ID, w.maskedPath(path, matches), matches.listed[i].line
	warning.Fingerprint = fingerprint(warning.Rule, warning.File, "")
	return []report.Finding{warning}
}

// Placeholders reports each placeholder in a commit's code and settings.
func (r *Redactor) Placeholders(ctx context.Context, commit git.ID) (findings []report.Finding, err error) {
	if err := r.requireRepo(); err != nil {
		return nil, err
	}
	entries, err := r.repo.FilesHolding(ctx, commit, match.PlaceholderStart)
	if err != nil {
		return nil, err
	}
	w := r.newWorker(ctx)
	defer w.close()
	for _, entry := range entries {
		found, err := w.readBlob(entry)
		if err != nil {
			return nil, err
		}
		reported := r.unaccepted(entry.Path, r.harmfulPlaceholders(entry.Path, found), false)
		findings = append(findings, w.findings(entry.Path, inventory{listed: reported}, asPlaceholder)...)
	}
	return findings, nil
}
