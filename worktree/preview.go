package worktree

import "context"

// Preview is what Create would do.
type Preview struct {
	*Workspace
	Steps []string `json:"steps"`
}

// Preview changes nothing, though it asks GitHub and the remote. For a
// worktree that does not exist, it judges the set-up by the current checkout.
func (p *Project) Preview(ctx context.Context, options CreateOptions) (*Preview, error) {
	r, err := p.research(ctx, options)
	if err != nil {
		return nil, err
	}
	d, err := p.decide(ctx, r)
	if err != nil {
		return nil, err
	}
	preview := &Preview{Workspace: d.workspace(r.news), Steps: []string{}}
	w, tree := preview.Workspace, p.source()
	switch {
	case d.existing == nil:
		if d.origin == fromBase && d.start == r.Base {
			if _, err := p.here.ResolveCommit(ctx, r.Base); err != nil {
				return nil, err
			}
		}
		for _, f := range d.fetches {
			preview.Steps = append(preview.Steps, f.label())
		}
		preview.Steps, w.record.Done = append(preview.Steps, d.label(), "check out the files"), nil
	case d.existing.Missing:
		preview.Steps, w.record.Done = append(preview.Steps, "restore the folder", "check out the files"), nil
	default:
		if tree, err = p.main.WorktreeAt(w.Path); err != nil {
			return nil, err
		}
		if unfinished(tree) {
			preview.Steps = append(preview.Steps, "check out the files")
		}
	}
	if w.record.awaitsAgreement() && !options.Agreed {
		preview.Steps = append(preview.Steps, "ask before running a fork's code")
	}
	w.Created = false
	if tree == nil {
		return preview, nil
	}
	steps, err := p.steps(ctx, w, tree, options)
	for _, s := range steps {
		if !s.isDone(w.record) {
			preview.Steps = append(preview.Steps, s.label)
		}
	}
	return preview, err
}
