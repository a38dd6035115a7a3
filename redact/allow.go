package redact

import (
	"bytes"
	"context"
	"path/filepath"

	"devtool/internal/errs"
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
	Staged   []string // the baseline, where the team needs to know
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
	a.slots = keptFile.SlotsOn(content.Decode(a.withValue), line)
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
		if err := rewriteKeptFile(w.ctx, w.repo, a.path, a.data, a.withValue); err != nil {
			return done, err
		}
	}
	if err := saveAllowed(w.ctx, w.repo, a.path, a.matches); err != nil {
		return done, err
	}
	if err := w.stopHiding(a); err != nil {
		return done, err
	}
	// Git must look at the file again, although its bytes may be as they were.
	if err := w.repo.ForgetSizes(w.ctx, []string{a.path}); err != nil {
		return done, err
	}
	shared := a.matches.only(func(o occurrence) bool { return !o.rule.Own })
	done.Staged, err = w.addToBaseline(w.ctx, a.path, shared.listed)
	return done, err
}

func (w *worker) stopHiding(a allowance) error {
	if a.slots == nil {
		return nil
	}
	_, err := w.keep(w.repo, func(k *keeper) error {
		file, err := k.file(a.path)
		if err != nil {
			return err
		}
		file.Allow(a.slots)
		return k.shareValues(a.path, file)
	})
	if err != nil {
		return err
	}
	return w.updateFilter(w.ctx)
}
