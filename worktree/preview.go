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
	r, err := p.prepareRequest(ctx, options)
	if err != nil {
		return nil, err
	}
	d, err := p.decide(ctx, r)
	if err != nil {
		return nil, err
	}
	preview := &Preview{Workspace: d.workspace(r.remoteInfo), Steps: []string{}}
	w := preview.Workspace
	tree := p.originalCheckout()
	switch {
	case d.existing == nil:
		if d.source == fromBase && d.start == r.Base {
			if _, err := p.here.ResolveCommit(ctx, r.Base); err != nil {
				return nil, err
			}
		}
		for _, f := range d.fetches {
			preview.Steps = append(preview.Steps, f.label())
		}
		preview.Steps = append(preview.Steps, d.label(), checkOutLabel)
		w.record.forgetSetUp()
	case d.existing.Missing:
		preview.Steps = append(preview.Steps, "restore the folder", checkOutLabel)
		w.record.forgetSetUp()
	default:
		if tree, err = p.main.WorktreeAt(w.Path); err != nil {
			return nil, err
		}
		if lacksFiles(tree) {
			preview.Steps = append(preview.Steps, checkOutLabel)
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
