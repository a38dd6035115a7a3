package redact

import (
	"bytes"
	"context"
	"path/filepath"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/content"
	"devtool/redact/internal/kept"
	"devtool/redact/internal/match"
)

// AllowOptions names the matches to commit as they are.
type AllowOptions struct {
	File string
	Line int // 0 for the whole file
	// Confirm sees what would be allowed. Its error stops everything.
	Confirm func([]report.Finding) error
}

// Allowed is what Allow did.
type Allowed struct {
	File     string   // from the top of the repository
	Restored bool     // a placeholder got its value back
	Staged   []string // the file, if it was redacted, and the baseline, where the team needs to know
}

// Allow has the values on a line committed as they are, wherever that file has them.
func (r *Redactor) Allow(ctx context.Context, options AllowOptions) (Allowed, error) {
	if err := r.requireWorktree(); err != nil {
		return Allowed{}, err
	}
	w := r.newWorker(ctx)
	defer w.close()
	a, err := w.chooseAllowance(options.File, options.Line)
	if err != nil {
		return Allowed{}, err
	}
	if err := options.Confirm(a.describe(w)); err != nil {
		return Allowed{}, err
	}
	return w.grant(a)
}

// allowance is what one Allow is about to let through.
type allowance struct {
	path            string
	data, withValue []byte // the working file as it is, and with its placeholders filled
	matches         inventory
	file            *kept.File
	slots           []*kept.Slot
	line            int
}

func (w *worker) chooseAllowance(file string, line int) (a allowance, err error) {
	a.line = line
	if a.path, err = w.relative(file); err != nil {
		return a, err
	}
	if a.data, err = readWorkingFile(w.repo, a.path); err != nil {
		return a, err
	}
	if a.data == nil || !filepath.IsLocal(a.path) {
		return a, errs.Errorf("%s is not a file of this repository, or is over %d MiB", file, maxKeptText>>20).
			WithHint("name one file, as FILE or FILE:LINE")
	}
	values, err := w.keptValues()
	if err != nil {
		return a, err
	}
	keptFile, err := values.File(a.path)
	if err != nil {
		return a, err
	}
	a.withValue = complete(keptFile, a.data).Text
	found, err := w.read(a.path, bytes.NewReader(a.withValue), int64(len(a.withValue)))
	if err != nil {
		return a, err
	}
	chosen := map[secret]bool{}
	for _, o := range found.listed {
		if line == 0 || o.line <= line && line <= o.endLine {
			chosen[o.secret] = true
		}
	}
	a.matches = inventory{listed: found.listed}.only(func(o occurrence) bool { return chosen[o.secret] })
	a.file, a.slots = keptFile, keptFile.SlotsOn(content.Decode(a.withValue), line)
	if a.matches.empty() && a.slots == nil {
		place := report.Finding{File: a.path, Line: line}.Location()
		return a, errs.Errorf("%s has nothing that would be redacted or reported", place).
			WithHint("`devtool redact scan %s` gives the lines that have", file)
	}
	return a, nil
}

func (a allowance) describe(w *worker) []report.Finding {
	const message = "will be committed as it is"
	if a.matches.empty() { // its pattern is gone, but the filter still hides it
		return []report.Finding{{Rule: a.slots[0].Alias, Severity: report.Notice, File: a.path, Line: a.line, Message: message}}
	}
	return w.findings(a.path, a.matches, func(*match.Rule, int) report.Finding {
		return report.Finding{Severity: report.Notice, Message: message}
	})
}

func (w *worker) grant(a allowance) (done Allowed, err error) {
	done = Allowed{File: a.path, Restored: !bytes.Equal(a.data, a.withValue)}
	if done.Restored {
		if err := newFileWriter(w.ctx, w.repo, []string{a.path}).replace(a.path, a.data, a.withValue); err != nil {
			return done, err
		}
	}
	if err := saveAllowed(w.ctx, w.repo, a.path, a.matches); err != nil {
		return done, err
	}
	if a.slots != nil {
		if err := w.stageValues(a); err != nil {
			return done, err
		}
		done.Staged = []string{a.path}
	}
	shared := a.matches.only(func(o occurrence) bool { return !o.rule.Own })
	baseline, err := w.addToBaseline(w.ctx, a.path, shared.listed)
	done.Staged = append(done.Staged, baseline...)
	return done, err
}

// stageValues puts the allowed values in the index, since the filter hides none
// that is staged in the open. Other branches and worktrees stay as they are.
func (w *worker) stageValues(a allowance) error {
	id, err := w.stagedID(a.path)
	if err != nil {
		return err
	}
	staged, err := readStagedBlob(w.objects, id)
	if err != nil {
		return err
	}
	expose := func(text []byte) kept.Filled { return a.file.FillOnly(text, a.slots) }
	exposed := fill(expose, staged)
	if exposed.Values == 0 { // the index has no placeholder for them, so it gets the working file
		return w.repo.StageAsWorkingFile(w.ctx, a.path, fill(expose, hide(a.file, a.withValue, staged)).Text)
	}
	replacement, err := w.repo.WriteBlob(w.ctx, bytes.NewReader(exposed.Text))
	if err != nil {
		return err
	}
	change := git.Change{Old: git.Entry{Path: a.path, ID: id}, New: git.Entry{Path: a.path, ID: replacement}}
	_, err = w.repo.ReplaceStaged(w.ctx, []git.Change{change})
	return err
}
