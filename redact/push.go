package redact

import (
	"bytes"
	"context"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
)

// Push is what a pre-push hook is told.
type Push struct {
	Remote string   // its name, or a URL
	Send   []git.ID // what each ref will be; deletions left out
	Has    []git.ID // what each ref is there now
}

// CheckPush reports what the push would give to a remote that lacks it.
func (r *Redactor) CheckPush(ctx context.Context, push Push) (result HistoryResult, err error) {
	w := r.newWorker(ctx, bulk) // git knows an absent object at once
	defer w.close()
	var selection git.Selection
	for _, id := range push.Send {
		commit, err := w.peel(id, &result.Result)
		if err != nil {
			return result, err
		}
		if commit != "" {
			selection.Revisions = append(selection.Revisions, string(commit))
		}
	}
	if len(selection.Revisions) == 0 {
		return result, nil
	}
	for _, id := range push.Has {
		if object, err := w.objects.Open(id); err == nil && object.Type != "blob" {
			selection.Revisions = append(selection.Revisions, "^"+string(id))
		}
	}
	if remotes, err := r.repo.Remotes(ctx); err != nil {
		return result, err
	} else if slices.Contains(remotes, push.Remote) {
		selection.NotOn = push.Remote
	}
	h, err := r.readHistory(ctx, selection)
	if err != nil {
		return result, err
	}
	defer h.close()
	h.result.Findings, h.result.Failures = result.Findings, append(h.result.Failures, result.Failures...)
	if result, err = h.report(true); err != nil || len(result.Findings) == 0 {
		return result, err
	}
	selection.Unpublished = true
	return result, r.softenPublished(ctx, selection, result.Findings)
}

// softenPublished lets a fork take its upstream's test keys: what a built-in
// rule finds in a commit that another remote has is a warning. Own patterns
// still refuse, since that other remote may be the private one.
func (r *Redactor) softenPublished(ctx context.Context, unpublished git.Selection, findings []report.Finding) error {
	commits, err := r.repo.Snapshots(ctx, unpublished)
	private := map[string]bool{"": true}
	for _, commit := range commits {
		private[string(commit.ID)] = true
	}
	own := map[string]bool{patternsFileRule: true}
	for _, rule := range r.rules[:r.own] {
		own[rule.ID] = true
	}
	for i := range findings {
		if f := &findings[i]; !private[f.Commit] && f.Severity == report.Error {
			f.Hint = "another remote has this commit already, so it is not rewritten; `git push --no-verify` sends it anyway"
			if !own[f.Rule] {
				f.Severity, f.Hint = report.Warning, "another remote has this commit already"
			}
		}
	}
	return err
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
		header, message, _ := bytes.Cut(tag, []byte("\n\n"))
		fields := bytes.Fields(header) // object ID type TYPE tag NAME ...
		found, err := w.read("", bytes.NewReader(message), int64(len(message)))
		if err != nil || len(fields) < 6 {
			return "", err
		}
		result.Findings = append(result.Findings, w.findings("tag "+string(fields[5]), found, asFound("make the tag again with `git tag -f -a`"))...)
		return w.peel(git.ID(fields[1]), result)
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
