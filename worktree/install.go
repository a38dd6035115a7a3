package worktree

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"devtool/internal/git"
	"devtool/internal/trace"
	"devtool/worktree/internal/copytree"
	"devtool/worktree/internal/setup"
)

// toolchainSteps are the installs, then the builds, that the lock files imply.
func (p *Project) toolchainSteps(w *Workspace, tree *git.Repo, options CreateOptions) ([]step, error) {
	if options.NoInstall && options.NoBuild {
		return nil, nil
	}
	toolchains, err := setup.Detect(tree.Root)
	var installs, builds []step
	for _, t := range toolchains {
		if !options.NoInstall {
			installs = append(installs, p.installStep(w, tree, t))
		}
		if !options.NoBuild && t.Build != nil {
			label := strings.Join(t.Build, " ")
			build := step{key: "build " + t.Name, inputs: setup.Digest(t.Digest, label), label: label, run: p.runner(w, t.Build), builds: true}
			if options.NoInstall {
				build.advice = "\nthe build may need the install: drop --no-install, or add --no-build"
			}
			builds = append(builds, build)
		}
	}
	return append(installs, builds...), err
}

func (p *Project) installStep(w *Workspace, tree *git.Repo, t setup.Toolchain) step {
	s := step{key: "install " + t.Name, inputs: t.Digest, label: strings.Join(t.Install, " "), builds: true}
	if t.Product != "" {
		s.product = filepath.Join(w.Path, t.Product)
	}
	s.run = func(ctx context.Context, output io.Writer) (summary string, err error) {
		commands := [][]string{t.Install}
		if source := p.cloneModules(ctx, s, tree, t); source != "" {
			summary = "clone node_modules from " + filepath.Base(source)
			commands = t.AfterClone()
		}
		for _, command := range commands {
			if _, err := p.runner(w, command)(ctx, output); err != nil {
				return "", err
			}
		}
		if s.product != "" && exists(s.product) {
			w.record.Done[productKey] = t.Name
		}
		return summary, nil
	}
	return s
}

// cloneModules gives the worktree whose node_modules it copied. "" means that it takes an install.
func (p *Project) cloneModules(ctx context.Context, install step, tree *git.Repo, t setup.Toolchain) (source string) {
	if !t.CanClone(tree.Root) {
		return ""
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return ""
	}
	for _, e := range s.entries {
		if e.Path == tree.Root || !hasInstall(e, install, t) {
			continue
		}
		if err := t.CloneModules(ctx, tree, &copytree.Copier{From: e.Path, To: tree.Root}); err != nil {
			trace.Printf("cannot clone node_modules from %s: %v", e.Path, err)
			return ""
		}
		return e.Path
	}
	return ""
}

// hasInstall reports whether a worktree holds a whole install that is fit to copy.
func hasInstall(e entry, install step, t setup.Toolchain) bool {
	if e.record.Fork { // its scripts could have changed what it installed
		return false
	}
	inputs, begun := e.record.Done[install.key]
	if begun && inputs == "" { // it never finished
		return false
	}
	return t.InstalledIn(e.Path, inputs == install.inputs)
}
