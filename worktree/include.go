package worktree

import (
	"context"
	"io"
	"slices"

	"devtool/internal/git"
	"devtool/internal/trace"
	"devtool/internal/words"
	"devtool/worktree/internal/copytree"
	"devtool/worktree/internal/setup"
)

// originalCheckout is the checkout whose ignored files are the user's originals, or nil.
func (p *Project) originalCheckout() *git.Repo {
	for _, repo := range []*git.Repo{p.main, p.here} {
		if repo.Root != "" {
			return repo
		}
	}
	return nil
}

func (p *Project) includeSteps(w *Workspace, tree *git.Repo, configured []string) ([]step, error) {
	source := p.originalCheckout()
	if source == nil || source.Root == w.Path {
		return nil, nil
	}
	roots := []string{source.Root}
	if !w.record.Fork { // a fork does not get to choose among the user's secrets
		roots = append(roots, tree.Root)
	}
	patterns, err := setup.IncludePatterns(roots...)
	patterns = append(patterns, configured...)
	if err != nil || git.NewPathSet(patterns).Empty() {
		return nil, err
	}
	copyFiles := func(ctx context.Context, _ io.Writer) (string, error) {
		names, err := setup.Included(ctx, source, patterns)
		if err != nil {
			return "", err
		}
		copier := &copytree.Copier{From: source.Root, To: w.Path}
		copied, err := setup.CopyIncluded(ctx, copier, names)
		if err != nil {
			return "", err
		}
		copied = append(copied, w.copiedEarly...)
		summary := "copy " + words.Count(len(copied), "ignored file")
		if len(copied) == 0 {
			return summary, nil
		}
		if err := setup.MendLinks(copier, copied); err != nil {
			return "", err
		}
		exposed, err := tree.NotIgnored(ctx, copied)
		if len(exposed) > 0 {
			p.warnf("this branch does not ignore %s; take care not to commit it", words.Sample(exposed, maxNamedPaths))
		}
		return summary, err
	}
	return []step{{key: "include", inputs: setup.Digest(patterns...), label: "copy ignored files", run: copyFiles}}, nil
}

// hintAtEnvFiles names the ignored .env files that a new worktree did not get.
func (p *Project) hintAtEnvFiles(ctx context.Context, w *Workspace) {
	source := p.originalCheckout()
	if source == nil || w.record.awaitsAgreement() {
		return
	}
	missing := setup.MissingEnvFiles(source.Root, w.Path)
	if len(missing) == 0 {
		return
	}
	plain, err := source.NotIgnored(ctx, missing)
	if err != nil {
		trace.Printf("cannot look for ignored .env files: %v", err)
		return
	}
	missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(plain, name) })
	if len(missing) > 0 {
		p.emit(Note{"Ignored and not copied: " + words.Sample(missing, maxNamedPaths)})
		p.emit(Hint{"name what worktrees need in " + setup.IncludeFile + ", then run this again"})
	}
}
