package redact

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/store"
	"devtool/internal/ui"
	"devtool/redact/internal/baseline"
	"devtool/redact/internal/match"
)

func (r *Redactor) baselinePath() string {
	if path := r.config.Redact.Baseline; filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.root, r.config.Redact.Baseline)
}

func (o occurrence) baselineEntry(path string) baseline.Entry {
	const unguessable = 24 // bytes of a token
	guessable := o.rule.Own || o.rule.Action == match.Warn || o.size < unguessable
	return baseline.Entry{Path: path, Rule: o.rule.ID, Digest: baseline.Digest(o.hash[:], guessable)}
}

// unaccepted drops what the baseline accepts. The file is the team's, so where
// a commit or push is at stake (guarding), it has no say over own patterns.
func (r *Redactor) unaccepted(path string, found []occurrence, guarding bool) []occurrence {
	if len(r.baseline) == 0 {
		return found
	}
	used := baseline.Baseline{}
	return slices.DeleteFunc(slices.Clone(found), func(o occurrence) bool {
		entry := o.baselineEntry(path)
		used[entry]++
		return used[entry] <= r.baseline[entry] && (!guarding || !o.rule.Own)
	})
}

// accepted is the values in a file that the baseline accepts everywhere they stand.
func (r *Redactor) accepted(path string, found inventory) map[secret]bool {
	accepted := map[secret]bool{}
	if len(r.baseline) > 0 {
		for _, o := range found.listed {
			accepted[o.secret] = true
		}
		for _, o := range r.unaccepted(path, found.listed, true) {
			delete(accepted, o.secret)
		}
	}
	return accepted
}

// WriteBaseline accepts all that a Scan of paths finds. Entries for files that
// were not scanned stay. It returns the file's name and how many it accepts.
func (r *Redactor) WriteBaseline(ctx context.Context, paths []string) (name string, accepted int, err error) {
	file := r.baselinePath()
	if name = r.display(file); filepath.IsAbs(name) && !filepath.IsAbs(r.config.Personal.Redact.Baseline) {
		return "", 0, ui.Errorf("the baseline %s is outside %s", name, r.root).WithHint("name a file inside it")
	}
	if _, err := os.Lstat(file); err == nil && len(r.baseline) == 0 && !isEmptyBaseline(file) {
		return "", 0, ui.Errorf("%s is not a baseline", name).WithHint("choose another file with --baseline")
	}
	kept := maps.Clone(r.baseline)
	if len(paths) == 0 {
		kept = nil
	}
	var entries []baseline.Entry
	result, err := r.scanFiles(ctx, paths, func(path string, found inventory) {
		maps.DeleteFunc(kept, func(e baseline.Entry, _ int) bool { return e.Path == path })
		for _, o := range found.listed {
			entries = append(entries, o.baselineEntry(path))
		}
	})
	if err = errors.Join(append(result.Failures, err)...); err != nil {
		return "", 0, err
	}
	for entry, n := range kept {
		entries = append(entries, slices.Repeat([]baseline.Entry{entry}, n)...)
	}
	if err := baseline.Write(file, entries); err != nil {
		return "", 0, err
	}
	return name, len(entries), r.mergeByUnion(name)
}

func isEmptyBaseline(file string) bool {
	info, err := os.Lstat(file)
	data, _ := os.ReadFile(file)
	return err == nil && info.Mode().IsRegular() && (len(data) == 0 || strings.Contains(string(data), "devtool baseline"))
}

// mergeByUnion has git keep both sides' entries, where it would see a conflict
// between two that sort next to each other.
func (r *Redactor) mergeByUnion(name string) error {
	attributes, line := filepath.Join(r.root, ".gitattributes"), "/"+name+" merge=union"
	data, _ := os.ReadFile(attributes) // Append reports a file that cannot be read
	if r.repo == nil || filepath.IsAbs(name) || strings.ContainsAny(name, " \t\n") || strings.Contains(string(data), line) {
		return nil
	}
	return store.Append(attributes, line+"\n")
}
