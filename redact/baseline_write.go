package redact

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/store"
	"devtool/redact/internal/baseline"
	"devtool/redact/internal/match"
)

// BaselineResult is what AcceptFindings wrote.
type BaselineResult struct {
	File    string
	Entries int // in the whole file
	// Findings has a notice for each finding that was accepted, and a warning for each that was not.
	Findings []report.Finding
}

// WriteBaseline is AcceptFindings, for a caller that needs only the file's name and how many it accepts.
func (r *Redactor) WriteBaseline(ctx context.Context, paths []string) (name string, accepted int, err error) {
	result, err := r.AcceptFindings(ctx, paths)
	return result.File, result.Entries, err
}

// AcceptFindings writes the baseline for all that a Scan of paths finds, but for
// the values that were redacted here. Entries for commits, and for files that were not scanned, stay.
func (r *Redactor) AcceptFindings(ctx context.Context, paths []string) (written BaselineResult, err error) {
	if written.File, err = r.writableBaseline(); err != nil {
		return written, err
	}
	others := maps.Clone(r.baseline)
	if len(paths) == 0 {
		others = r.baseline.OfCommits()
	}
	var entries []baseline.Entry
	// What this clone has allowed is scanned too, so that its entries stay.
	allowed := r.allowedValues
	r.allowedValues = nil
	defer func() { r.allowedValues = allowed }()
	result, err := r.scanFiles(ctx, paths, oneAtATime(func(w *worker, file diskFile, found inventory) error {
		maps.DeleteFunc(others, func(e baseline.Entry, _ int) bool { return e.Commit == "" && e.Path == file.path })
		redacted, err := w.redactedIn(file.path, found, allowed[file.path])
		accepted := found.only(func(o occurrence) bool { return !redacted[o.secret] })
		accepted.listed, accepted.unlisted = append(accepted.listed, r.harmfulPlaceholders(file.path, found)...), nil
		for _, o := range accepted.listed {
			entries = append(entries, o.baselineEntry(file.path))
		}
		refused := found.only(func(o occurrence) bool { return redacted[o.secret] })
		written.Findings = append(written.Findings, w.findings(file.path, accepted, asAccepted)...)
		written.Findings = append(written.Findings, w.findings(file.path, refused, asNotAccepted)...)
		return err
	}))
	if err = errors.Join(append(result.Failures, err)...); err != nil {
		return BaselineResult{}, err
	}
	entries = append(entries, others.Entries()...)
	written.Entries = len(entries)
	if err := baseline.Write(r.baselinePath(), entries); err != nil {
		return BaselineResult{}, err
	}
	return written, r.mergeByUnion(written.File)
}

func asAccepted(rule *match.Rule, n int) report.Finding {
	return report.Finding{Severity: report.Notice, Message: "accepted: " + asFound("")(rule, n).Message}
}

func asNotAccepted(*match.Rule, int) report.Finding {
	return report.Finding{
		Severity: report.Warning,
		Message:  "not accepted, as this value is redacted here",
		Hint:     "if it is no secret, " + allowHint,
	}
}

// redactedIn picks a working file's values that this clone has redacted. The store
// knows most. Before there was one, the staged placeholder is the only sign.
func (w *worker) redactedIn(path string, found inventory, allowed []string) (map[secret]bool, error) {
	if found.empty() {
		return nil, nil
	}
	digests, err := w.redactedHere()
	if err != nil {
		return nil, err
	}
	id, err := w.stagedID(path)
	var staged inventory
	if id != "" {
		staged, err = w.readBlob(git.Entry{Path: path, Mode: git.ModeFile, ID: id})
	}
	var committed earlierMatches
	committed.add(staged)
	placeholders := map[[16]byte]bool{}
	for _, placeholder := range staged.placeholders {
		placeholders[placeholder.hash] = true
	}
	redacted := map[secret]bool{}
	for _, o := range found.listed {
		hasPlaceholder := placeholders[hashOf([]byte(match.Placeholder(o.rule.ID)))] && committed.counts[o.value()] == 0
		redacted[o.secret] = (digests[o.digest()] || hasPlaceholder) && !slices.Contains(allowed, o.digest())
	}
	return redacted, err
}

// writableBaseline gives the baseline's name, unless writing it would harm another file.
func (r *Redactor) writableBaseline() (name string, err error) {
	file := r.baselinePath()
	name = r.display(file)
	if filepath.IsAbs(name) && !filepath.IsAbs(r.config.Personal.Redact.Baseline) {
		return "", errs.Errorf("the baseline %s is outside %s", name, r.root).WithHint("name a file inside it")
	}
	if exists(file) && len(r.baseline) == 0 && !isEmptyBaseline(file) {
		return "", errs.Errorf("%s is not a baseline", name).WithHint("choose another file with --baseline")
	}
	return name, nil
}

// addToBaseline accepts a file's matches for the team, and returns the files that it staged.
func (r *Redactor) addToBaseline(ctx context.Context, path string, matches []occurrence) (staged []string, err error) {
	missing := r.unaccepted(path, matches, false)
	if len(missing) == 0 {
		return nil, nil
	}
	name, err := r.writableBaseline()
	if err != nil {
		return nil, err
	}
	entries := r.baseline.Entries()
	for _, o := range missing {
		entries = append(entries, o.baselineEntry(path))
	}
	if err := baseline.Write(r.baselinePath(), entries); err != nil || filepath.IsAbs(name) {
		return nil, err
	}
	staged = []string{name}
	if !isOnDisk(r.repo, attributesFile) { // one that is there may have edits that are not ours to stage
		staged = append(staged, attributesFile)
	}
	if err := r.mergeByUnion(name); err != nil {
		return nil, err
	}
	return r.repo.AddUnlessIgnored(ctx, staged)
}

const attributesFile = ".gitattributes"

func isEmptyBaseline(file string) bool {
	info, err := os.Lstat(file)
	data, _ := os.ReadFile(file)
	return err == nil && info.Mode().IsRegular() && (len(data) == 0 || strings.Contains(string(data), "devtool baseline"))
}

// mergeByUnion has git keep both sides' entries, where it would see a conflict
// between two that sort next to each other.
func (r *Redactor) mergeByUnion(name string) error {
	attributes, line := filepath.Join(r.root, attributesFile), "/"+name+" merge=union"
	data, _ := os.ReadFile(attributes) // Append reports a file that cannot be read
	if r.repo == nil || filepath.IsAbs(name) || strings.ContainsAny(name, " \t\n") || strings.Contains(string(data), line) {
		return nil
	}
	return store.Append(attributes, line+"\n")
}
