package worktree

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/run"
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
	cfg, err := p.setUpConfig(ctx, w)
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

// setUpConfig is the project's own, unless only the worktree has the team's settings, as with a bare clone.
func (p *Project) setUpConfig(ctx context.Context, w *Workspace) (*config.Config, error) {
	hasTeamFile := func(root string) bool { return root != "" && exists(filepath.Join(root, config.TeamFile)) }
	if hasTeamFile(p.here.Root) || !hasTeamFile(w.Path) || w.record.Fork {
		return p.cfg, nil
	}
	tree, err := p.main.WorktreeAt(w.Path)
	if err != nil {
		return nil, err
	}
	return config.Load(ctx, tree)
}

// requireTrust fails while the commands at key, in a configuration from setUpConfig, are withheld.
func (p *Project) requireTrust(cfg *config.Config, w *Workspace, key string) error {
	untrusted := cfg.RequireTrust(key)
	if untrusted == nil {
		return nil
	}
	command := "devtool trust"
	if cfg != p.cfg {
		command += " -C " + run.Quote(w.Path)
	}
	return errs.Errorf("%w", untrusted).WithHint("review them with `%s`, then run this command again", command)
}

// installSteps are the commands of worktree.setup, or without it those that the lock files imply.
// Those of worktree.extra_setup follow.
func (p *Project) installSteps(w *Workspace, tree *git.Repo, cfg *config.Config, options CreateOptions) (steps []step, err error) {
	automatic := cfg.RequireTrust("worktree.setup") == nil && cfg.Origin("worktree.setup") == "default"
	if automatic {
		steps, err = p.toolchainSteps(w, tree, options)
	}
	if options.NoInstall {
		return steps, err
	}
	steps = append(steps, p.configuredSteps(w, cfg, "setup", cfg.Worktree.Setup)...)
	return append(steps, p.configuredSteps(w, cfg, "extra_setup", cfg.Worktree.ExtraSetup)...), err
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

// configuredSteps are the commands of a setting. Each runs again when it, or one before it, has changed.
func (p *Project) configuredSteps(w *Workspace, cfg *config.Config, setting string, commands []string) (steps []step) {
	key := "worktree." + setting
	if refusal := p.requireTrust(cfg, w, key); refusal != nil {
		return []step{{label: key + " (waits for `devtool trust`)", refusal: refusal}}
	}
	for i, command := range commands {
		steps = append(steps, step{
			key: setting + " " + strconv.Itoa(i+1), inputs: setup.Digest(commands[:i+1]...), label: command,
			run: runQuietly(p.shellCommand(w, command)), builds: true,
		})
	}
	return steps
}

func (p *Project) runner(w *Workspace, argv []string) stepFunc { return runQuietly(p.command(w, argv)) }

// runQuietly is the step that runs cmd without a terminal.
func runQuietly(cmd run.Cmd) stepFunc {
	return func(ctx context.Context, output io.Writer) (string, error) {
		// Poetry and uv would install into the environment of whichever worktree is active.
		cmd.Unset = append(cmd.Unset, "VIRTUAL_ENV")
		cmd.Stdout, cmd.Stderr = output, output
		cmd.Group = true
		return "", cmd.Run(ctx)
	}
}

// command runs argv in the workspace, with its variables.
func (p *Project) command(w *Workspace, argv []string) run.Cmd {
	return p.inWorkspace(w, run.Cmd{Name: argv[0], Args: argv[1:]})
}

// shellCommand runs a line of the user's in the workspace, with its variables.
func (p *Project) shellCommand(w *Workspace, line string) run.Cmd {
	return p.inWorkspace(w, run.Shell(line))
}

func (p *Project) inWorkspace(w *Workspace, cmd run.Cmd) run.Cmd {
	cmd.Dir = w.Path
	cmd.Env = append(p.Variables(w), "PWD="+w.Path)
	cmd.Unset = git.LocationVariables()
	return cmd
}

// Variables are the ports and other DEVTOOL_* variables of a workspace, as KEY=VALUE.
// They are all set, if only to nothing: this may be run from another worktree's shell.
func (p *Project) Variables(w *Workspace) []string {
	return []string{
		"DEVTOOL_ISSUE=" + naming.Number(w.Issue), "DEVTOOL_BRANCH=" + w.Branch,
		"DEVTOOL_PATH=" + w.Path, "DEVTOOL_MAIN_PATH=" + p.mainPath,
		fmt.Sprint("DEVTOOL_PORT=", w.Port), fmt.Sprint("DEVTOOL_PORT_END=", w.PortEnd),
	}
}
