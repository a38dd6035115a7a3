package redact

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
)

// Push is what a pre-push hook is told.
type Push struct {
	Remote string   // its name, or a URL
	URL    string   // where this push goes; "" takes Remote's, if it has only one
	Send   []git.ID // what each ref will be; deletions left out
	Has    []git.ID // what each ref is there now

	// Prompts lets git ask for a password when the remote is contacted.
	Prompts bool
	// Contacting, if set, is called before each contact with the remote, and its
	// result afterwards. Without an answer, more is checked than the remote lacks.
	Contacting func() (done func(answered bool))
}

// CheckPush reports what the push would give to a remote that lacks it. It
// contacts the remote where that may spare commits from the check.
func (r *Redactor) CheckPush(ctx context.Context, push Push) (HistoryResult, error) {
	if err := r.requireRepo(); err != nil {
		return HistoryResult{}, err
	}
	commits, others, err := r.peelAll(ctx, push.Send)
	if err != nil || len(commits) == 0 {
		r.addRevokeHints(others.Findings)
		return HistoryResult{Result: others}, err
	}
	target, err := newPushTarget(ctx, r.repo, push, commits)
	if err != nil {
		return HistoryResult{}, err
	}
	if err := target.verifyTrackingBranches(ctx); err != nil {
		return HistoryResult{}, err
	}
	result, err := r.checkOutgoing(ctx, target)
	if err == nil && report.FailOnError.Fails(result.Findings) {
		result, err = r.confirmRefusal(ctx, target, result)
	}
	result.Findings = slices.Concat(others.Findings, result.Findings)
	r.addRevokeHints(result.Findings)
	result.Failures = slices.Concat(result.Failures, others.Failures)
	return result, err
}

// checkOutgoing checks the commits that the remote is not known to have.
func (r *Redactor) checkOutgoing(ctx context.Context, target *pushTarget) (HistoryResult, error) {
	h, err := r.readHistory(ctx, target.outgoing())
	if err != nil {
		return HistoryResult{}, err
	}
	defer h.close()
	result, err := h.report(true)
	if err != nil || len(result.Findings) == 0 {
		return result, err
	}
	if err := r.softenPublished(ctx, target, result.Findings); err != nil {
		return result, err
	}
	return result, explainStale(ctx, target, result.Findings)
}

// confirmRefusal checks again if the remote turns out to have more than was
// known, so that a push is not refused for what is there already.
func (r *Redactor) confirmRefusal(ctx context.Context, target *pushTarget, refusal HistoryResult) (HistoryResult, error) {
	learned, err := target.learnEverything(ctx)
	if err != nil || !learned {
		return refusal, err
	}
	return r.checkOutgoing(ctx, target)
}

// peelAll gives the commits that ids lead to, and what is wrong with the tags,
// trees and blobs on the way.
func (r *Redactor) peelAll(ctx context.Context, ids []git.ID) (commits []git.ID, result Result, err error) {
	w := r.newWorker(ctx)
	defer w.close()
	for _, id := range ids {
		commit, err := w.peel(id, &result)
		if err != nil {
			return nil, result, err
		}
		if commit != "" {
			commits = append(commits, commit)
		}
	}
	return commits, result, nil
}

// peel follows tags to a commit, checking their messages. A ref may also name
// a blob or a tree: that is checked here, and gives no commit.
func (w *worker) peel(id git.ID, result *Result) (git.ID, error) {
	object, err := w.objects.Open(id)
	if err != nil || object.Type == "commit" {
		return id, err
	}
	entries := []git.Entry{{Path: object.Type + " " + id.Short(), Mode: git.ModeFile, ID: id}}
	switch object.Type {
	case "tag":
		tag, err := w.objects.Read(id)
		if err != nil {
			return "", err
		}
		return w.peelTag(tag, result)
	case "tree":
		if entries, err = w.repo.Tree(w.ctx, id); err != nil {
			return "", err
		}
	}
	for _, entry := range entries {
		found, err := w.readBlob(entry)
		result.count(entry.Path, found, err)
		result.Findings = append(result.Findings, w.findings(entry.Path, found, asFound("leave this ref out of the push"))...)
	}
	return "", nil
}

func (w *worker) peelTag(tag []byte, result *Result) (git.ID, error) {
	header, message, _ := bytes.Cut(tag, []byte("\n\n"))
	var target, kind, name string
	if _, err := fmt.Sscanf(string(header), "object %s\ntype %s\ntag %s", &target, &kind, &name); err != nil {
		return "", fmt.Errorf("cannot read a tag: %w", err)
	}
	found, err := w.readText(string(message))
	if err != nil {
		return "", err
	}
	result.Findings = append(result.Findings, w.findings("tag "+name, found, asFound("make the tag again with `git tag -f -a`"))...)
	return w.peel(git.ID(target), result)
}
