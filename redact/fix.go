package redact

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rewrite"
)

// FixResult is what Fix did. When it is Incomplete, or Moves is empty, no ref was moved.
type FixResult struct {
	Result
	Rewritten int        // commits
	Moves     []git.Move // the refs that were moved
	// Tags still name a replaced commit. One may have been pushed, so none is moved.
	Tags []git.Move
}

// Fix redacts the selected commits that no remote has, and moves the local
// branches that hold them. The values are kept first, and stay in the working files.
func (r *Redactor) Fix(ctx context.Context, commits git.Selection) (result FixResult, err error) {
	if err := r.requireRepo(); err != nil {
		return result, err
	}
	selected, err := r.repo.Snapshots(ctx, commits)
	if err != nil {
		return result, err
	}
	h, err := r.readHistory(ctx, git.Selection{Branches: true, Unpublished: true})
	if err != nil {
		return result, err
	}
	defer h.close()
	f := &fix{
		history: h, selected: map[git.ID]bool{}, tainted: map[secret]bool{}, planned: map[git.Entry]bool{},
		messages: map[git.ID]bool{}, touched: map[git.ID]bool{}, copies: map[git.ID]git.ID{},
	}
	for _, commit := range selected {
		f.selected[commit.ID] = true
	}
	done, err := f.plan()
	result.Result = h.result.Result
	result.Findings = append(result.Findings, r.warnings...)
	if err != nil || result.Incomplete() || report.FailOnError.Fails(result.Findings) {
		return result, err
	}
	if err := f.copyCommits(); err != nil || len(f.copies) == 0 {
		return result, err
	}
	result.Findings, result.Rewritten = append(result.Findings, done...), len(f.copies)
	return result, f.moveRefs(&result)
}

// fix is one rewrite of history.
type fix struct {
	*history
	selected map[git.ID]bool
	tainted  map[secret]bool    // values to take out of every unpublished version of a file
	messages map[git.ID]bool    // commits whose message has a match
	touched  map[git.ID]bool    // commits with a blob or a header to replace
	blobs    []git.Change       // at most one for each path and old blob
	planned  map[git.Entry]bool // the old sides of blobs, without their modes
	copies   map[git.ID]git.ID

	redacted      []preparedFile // in the order of their commits
	redactedTexts []redaction
}

// plan stores the redacted blobs, and returns the findings that they settle.
// What cannot be settled goes into the history's result.
func (f *fix) plan() (done []report.Finding, err error) {
	additions, err := f.additions(true)
	if err != nil {
		return nil, err
	}
	for _, a := range additions {
		if !f.selected[a.commit.ID] {
			continue
		}
		blocked := a
		blocked.found = a.found.only(func(o occurrence) bool { return o.rule.Action == match.Block })
		f.refuse(blocked, "its pattern is set to block; edit the commit with `git rebase -i`")
		undecided := a
		undecided.found = a.found.only(func(o occurrence) bool { return f.awaitsChoice(o.rule) })
		f.result.Findings = append(f.result.Findings, f.findingsOf(undecided, f.asCommitted())...)
		a.found = a.found.only(f.canRedact)
		done = append(done, f.findingsOf(a, asRedacted)...)
		switch {
		case a.found.empty():
		case a.part == inMessage:
			f.messages[a.commit.ID] = true
		case a.part != "": // a copy has no merged tag, and gets its identities redacted
			f.touched[a.commit.ID] = true
		default:
			for _, o := range a.found.listed {
				f.tainted[o.secret] = true
			}
		}
	}
	for i := range f.commits {
		for _, change := range f.commits[i].Changes() {
			if err := f.planFile(&f.commits[i], change.New, &done); err != nil {
				return nil, fmt.Errorf("cannot redact %s: %w", change.New.Path, err)
			}
		}
	}
	return done, nil
}

// refuse notes matches that cannot be redacted, which stops the whole rewrite.
func (f *fix) refuse(a addition, reason string) {
	f.result.Findings = append(f.result.Findings, f.findingsOf(a, asUnfixable(reason))...)
}

func (f *fix) planFile(commit *git.Snapshot, entry git.Entry, done *[]report.Finding) error {
	if entry.ID.Missing() {
		return nil
	}
	switch {
	case f.planned[git.Entry{Path: entry.Path, ID: entry.ID}]:
		f.touched[commit.ID] = true
		return nil
	case isPatternsFile(entry.Path) && f.selected[commit.ID]:
		*done = append(*done, report.Finding{
			Rule: patternsFileRule, Severity: report.Notice, File: entry.Path, Commit: string(commit.ID), Message: "taken out",
		})
		f.replace(commit, git.Change{Old: entry, New: git.Entry{Path: entry.Path}})
		return nil
	}
	return f.redactFile(commit, entry)
}

func (f *fix) replace(commit *git.Snapshot, change git.Change) {
	f.blobs = append(f.blobs, change)
	f.planned[git.Entry{Path: change.Old.Path, ID: change.Old.ID}] = true
	f.touched[commit.ID] = true
}

// redactFile stores a copy of a blob without the tainted values, if it has any.
func (f *fix) redactFile(commit *git.Snapshot, entry git.Entry) error {
	all := f.history.blobs[f.keyOf(entry)]
	found := all.only(func(o occurrence) bool { return f.tainted[o.secret] })
	if found.empty() {
		return nil
	}
	var listed earlierMatches
	listed.add(all)
	// A match that was not listed is one past the limit, or one that a placeholder has completed.
	out, err := f.redactBlob(entry, all, func(o occurrence) bool { return f.tainted[o.secret] || listed.counts[o.value()] == 0 })
	if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
		f.refuse(addition{commit: commit, path: entry.Path, found: found}, broken.Reason)
		return nil
	}
	if err != nil {
		return err
	}
	defer out.Close()
	change := git.Change{Old: entry, New: git.Entry{Path: entry.Path}}
	if change.New.ID, err = f.repo.WriteBlob(f.ctx, out.Reader()); err != nil {
		return err
	}
	values := redaction{
		path: entry.Path, before: f.blobSource(entry.ID), after: f.blobSource(change.New.ID),
		replacements: out.Replacements, matches: found, when: f.headers[commit.ID].Authored, removed: renamedFrom(commit, entry.Path),
	}
	f.redacted = append(f.redacted, preparedFile{values, change})
	f.replace(commit, change)
	return nil
}

// copyCommits writes a copy of each commit that has a match, or follows one that has.
func (f *fix) copyCommits() error {
	sign, err := f.repo.SignsCommits(f.ctx)
	if err != nil {
		return err
	}
	for _, commit := range f.commits {
		change := git.Revision{Files: f.blobs, Sign: sign, Message: func(message []byte) ([]byte, error) {
			if !f.messages[commit.ID] {
				return message, nil
			}
			return f.redactText(message, f.canRedact)
		}}
		if f.selected[commit.ID] {
			change.Identity = f.redactIdentity
		}
		for _, parent := range commit.Parents {
			if copied, ok := f.copies[parent]; ok {
				parent = copied
			}
			change.Parents = append(change.Parents, parent)
		}
		if !f.touched[commit.ID] && !f.messages[commit.ID] && slices.Equal(change.Parents, commit.Parents) {
			continue
		}
		if f.copies[commit.ID], err = f.repo.Recommit(f.ctx, f.objects, commit.ID, change); err != nil {
			return fmt.Errorf("cannot rewrite %s, so nothing was changed: %w", commit.ID.Short(), err)
		}
	}
	return nil
}

func (f *fix) redactIdentity(identity string) (string, error) {
	var unwanted earlierMatches
	unwanted.add(f.identities[identity].only(f.canRedact))
	if len(unwanted.counts) == 0 {
		return identity, nil
	}
	redacted, err := f.redactText([]byte(identity), func(o occurrence) bool { return unwanted.counts[o.value()] > 0 })
	return string(redacted), err
}
