package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"devtool/internal/ci"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
)

// policyEdits reports what a change does to the policy that a is governed by.
func (a *App) policyEdits(ctx context.Context, change ci.Range) ([]report.Finding, error) {
	fork, err := a.repo.MergeBase(ctx, change.Base, change.Head)
	if err != nil {
		return nil, err
	}
	findings, err := a.editedPolicyFiles(ctx, cmp.Or(change.Policy, fork), change)
	if err != nil {
		return nil, err
	}
	markers, err := addedMarkers(ctx, a.repo, change.Selection())
	return append(findings, markers...), err
}

// editedPolicyFiles needs no list of them: they are the files that loading the policy asks for.
func (a *App) editedPolicyFiles(ctx context.Context, fork git.ID, change ci.Range) (findings []report.Finding, err error) {
	names := a.config.Committed.Asked()
	proposed, fault := a.governedBy(ctx, a.repo, change.Head)
	if fault == nil {
		_, fault = proposed.Redactor(ctx)
		names = append(names, proposed.config.Committed.Asked()...)
	}
	slices.Sort(names)
	before, after := a.repo.Files(ctx, fork), a.repo.Files(ctx, change.Head)
	for _, name := range slices.Compact(names) {
		same, err := sameText(before, after, name)
		if err != nil {
			return nil, err
		}
		if !same {
			findings = append(findings, report.Finding{
				Severity: report.Warning, File: name,
				Message: "this change edits the policy; it was checked by that of " + change.Name,
				Hint:    "the edit counts once it is merged; if the change needs it, merge it first, by itself",
			})
		}
	}
	if fault != nil && len(findings) > 0 {
		findings = append(findings, report.Finding{
			Severity: report.Error, Message: "after this change the policy would not load: " + fault.Error(), Hint: errs.Hint(fault),
		})
	}
	return findings, nil
}

// sameText takes what cannot be policy, such as a missing file, for an empty one.
func sameText(before, after *git.Files, name string) (bool, error) {
	var texts [][]byte
	for _, files := range []*git.Files{before, after} {
		text, err := files.Text(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, git.ErrOutside) {
			return false, err
		}
		texts = append(texts, text)
	}
	return bytes.Equal(texts[0], texts[1]), nil
}
