package worktree

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/run"
	"devtool/internal/words"
	"devtool/worktree/internal/copytree"
	"devtool/worktree/internal/naming"
	"devtool/worktree/internal/setup"
)

// step is one part of a set-up.
type step struct {
	key    string // its name in the record
	inputs string // a digest of what it depends on
	label  string
	run    stepFunc

	product   string // a folder without which it is not done
	builds    bool   // the ignored files that it makes can be made again
	mayPrompt bool   // for a password
	advice    string // added to the hint when it fails
	refusal   error  // why it may not run
}

// stepFunc does a step. Its summary, unless that is "", says better than the label what was done.
type stepFunc func(ctx context.Context, output io.Writer) (summary string, err error)

func (s step) isDone(r record) bool {
	if s.refusal != nil || r.Done[s.key] != s.inputs {
		return false
	}
	return s.product == "" || r.Done[productKey] == "" || exists(s.product)
}

// productKey is in Done once an install has left a node_modules. One without dependencies leaves none.
const productKey = "node_modules"

// steps lists the set-up of the checkout at tree.
func (p *Project) steps(ctx context.Context, w *Workspace, tree *git.Repo, options CreateOptions) ([]step, error) {
	cfg, err := p.setUpConfig(ctx, w, tree)
	if err != nil {
		return nil, err
	}
	steps, err := p.includeSteps(w, tree, cfg.Worktree.Include)
	if err != nil {
		return nil, err
	}
	if exists(filepath.Join(tree.Root, ".gitmodules")) {
		steps = append(steps, p.submoduleStep(tree))
	}
	installs, err := p.installSteps(w, tree, cfg, options)
	return append(steps, installs...), err
}

// setUpConfig is the project's own, unless only the new worktree has the team's settings, as with a bare clone.
func (p *Project) setUpConfig(ctx context.Context, w *Workspace, tree *git.Repo) (*config.Config, error) {
	hasTeamFile := func(repo *git.Repo) bool { return repo.Root != "" && exists(filepath.Join(repo.Root, config.TeamFile)) }
	if hasTeamFile(p.here) || !hasTeamFile(tree) || w.record.Fork {
		return p.cfg, nil
	}
	return config.Load(ctx, tree)
}

// installSteps are the commands of worktree.setup, or without it those that the lock files imply.
func (p *Project) installSteps(w *Workspace, tree *git.Repo, cfg *config.Config, options CreateOptions) ([]step, error) {
	untrusted := cfg.RequireTrust("worktree.setup")
	switch {
	case untrusted == nil && cfg.Origin("worktree.setup") == "default":
		return p.toolchainSteps(w, tree, options)
	case options.NoInstall:
		return nil, nil
	case untrusted == nil:
		return p.configuredSteps(w, cfg.Worktree.Setup), nil
	}
	command := "devtool trust"
	if cfg != p.cfg {
		command += " -C " + run.Quote(w.Path)
	}
	refusal := errs.Errorf("%w", untrusted).WithHint("review them with `%s`, then run this command again", command)
	return []step{{label: "worktree.setup (waits for `devtool trust`)", refusal: refusal}}, nil
}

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
		copied, err := setup.CopyIncluded(ctx, &copytree.Copier{From: source.Root, To: w.Path}, names)
		summary := "copy " + words.Count(len(copied), "ignored file")
		if err != nil || len(copied) == 0 {
			return summary, err
		}
		exposed, err := tree.NotIgnored(ctx, copied)
		if len(exposed) > 0 {
			p.warnf("this branch does not ignore %s; take care not to commit it", words.Sample(exposed, maxNamedPaths))
		}
		return summary, err
	}
	return []step{{key: "include", inputs: setup.Digest(patterns...), label: "copy ignored files", run: copyFiles}}, nil
}

func (p *Project) submoduleStep(tree *git.Repo) step {
	initialise := func(ctx context.Context, output io.Writer) (string, error) {
		unlock, err := p.lockRepository(ctx)
		if err != nil {
			return "", err
		}
		err = tree.RegisterSubmodules(ctx)
		unlock()
		if err != nil {
			return "", err
		}
		return "", tree.Network(p.attended()).UpdateSubmodules(ctx, output)
	}
	// Only once: later, an update would move a submodule away from the user's work.
	return step{key: "submodules", inputs: "once", label: "initialise submodules", mayPrompt: true, run: initialise}
}

// configuredSteps runs each command again when it, or one before it, has changed.
func (p *Project) configuredSteps(w *Workspace, commands []string) (steps []step) {
	shell := []string{"sh", "-c"}
	if _, err := run.LookPath("sh"); err != nil && runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C"}
	}
	for i, command := range commands {
		steps = append(steps, step{
			key: "setup " + strconv.Itoa(i+1), inputs: setup.Digest(commands[:i+1]...), label: command,
			run: p.runner(w, append(slices.Clone(shell), command)), builds: true,
		})
	}
	return steps
}

func (p *Project) runner(w *Workspace, argv []string) stepFunc {
	return func(ctx context.Context, output io.Writer) (string, error) {
		cmd := p.command(w, argv)
		// Poetry and uv would install into the environment of whichever worktree is active.
		cmd.Unset = append(cmd.Unset, "VIRTUAL_ENV")
		cmd.Stdout, cmd.Stderr = output, output
		cmd.Group = true
		return "", cmd.Run(ctx)
	}
}

// command runs argv in the workspace, with its variables.
func (p *Project) command(w *Workspace, argv []string) run.Cmd {
	return run.Cmd{Name: argv[0], Args: argv[1:], Dir: w.Path, Env: append(p.variables(w), "PWD="+w.Path), Unset: git.LocationVariables()}
}

// variables are all set, if only to nothing: this may be run from another worktree's shell.
func (p *Project) variables(w *Workspace) []string {
	return []string{
		"DEVTOOL_ISSUE=" + naming.Number(w.Issue), "DEVTOOL_BRANCH=" + w.Branch,
		"DEVTOOL_PATH=" + w.Path, "DEVTOOL_MAIN_PATH=" + p.mainPath,
		fmt.Sprint("DEVTOOL_PORT=", w.Port), fmt.Sprint("DEVTOOL_PORT_END=", w.PortEnd),
	}
}
