package worktree

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/worktree/internal/editor"
)

// LaunchOptions say what to open in a workspace.
type LaunchOptions struct {
	Mode    string // editor, tmux, shell or none; "" for the configured one
	Agent   string // the agent to start in tmux
	Prompt  string // its task, after the issue's text; without an Agent, the default one gets it
	Profile string // a VS Code profile, in place of a data folder
	Clean   bool   // reset the data folder
	Agreed  bool   // to run a fork's code
}

func (o LaunchOptions) needsVSCode() bool { return o.Profile != "" || o.Clean }

// Launcher is LaunchOptions, checked and settled.
type Launcher struct {
	project *Project
	options LaunchOptions
	editor  editor.Editor
}

// Launcher settles what will be opened, so that a mistake is found before anything is made.
func (p *Project) Launcher(o LaunchOptions) (*Launcher, error) {
	forEditor := o.needsVSCode()
	if o.Prompt != "" {
		o.Agent = cmp.Or(o.Agent, p.cfg.Agent.Default)
	}
	switch {
	case len(o.Prompt) > maxOwnPrompt || strings.ContainsRune(o.Prompt, 0):
		return nil, errs.Errorf("a prompt is text of up to %d KiB", maxOwnPrompt>>10).WithHint("keep it in a file, and tell the agent to read that")
	case o.Profile != "" && o.Clean:
		return nil, errs.Errorf("--clean resets the worktree's own editor data, which --profile does not use").WithHint("leave one out")
	case strings.HasPrefix(o.Profile, "-"):
		return nil, errs.Errorf("%q cannot name a profile", o.Profile).WithHint("choose a name that does not start with a dash")
	case o.Agent != "" && (forEditor || cmp.Or(o.Mode, "tmux") != "tmux"):
		return nil, errs.Errorf("--agent runs in tmux").WithHint("leave out --agent and --prompt, or the other launch flags")
	case forEditor && cmp.Or(o.Mode, "editor") != "editor":
		return nil, errs.Errorf("--clean and --profile are for an editor").WithHint("leave them out, or pass --launch editor")
	case o.Agent != "":
		o.Mode = "tmux"
	case forEditor:
		o.Mode = "editor"
	}
	o.Mode = cmp.Or(o.Mode, p.cfg.Worktree.Launch)
	l := &Launcher{project: p, options: o}
	switch o.Mode {
	case "auto", "editor":
		return l, l.chooseEditor()
	case "tmux":
		if _, err := run.LookPath("tmux"); err != nil {
			return nil, errs.Errorf("tmux is not installed").WithHint("install it, or pass --launch editor, shell or none")
		}
	case "shell", "none":
	default:
		return nil, errs.Errorf("%q is not something to launch", o.Mode).WithHint("choose editor, tmux, shell or none")
	}
	return l, nil
}

// Agent is the one that Launch would start, or "".
func (l *Launcher) Agent() string { return l.options.Agent }

// Waits reports whether Launch may keep the terminal until a person leaves what it opened.
func (l *Launcher) Waits() bool { return l.options.Mode == "shell" }

// Describe says what Launch would open; "" for nothing.
func (l *Launcher) Describe() string {
	switch l.options.Mode {
	case "editor":
		return "open " + l.editor.Name()
	case "tmux":
		return "start " + cmp.Or(l.options.Agent, "a shell") + " in a tmux window"
	case "shell":
		return "start a shell"
	}
	return ""
}

// Launch opens the workspace. It waits for a shell, or an editor in the terminal, to end.
func (l *Launcher) Launch(ctx context.Context, w *Workspace) error {
	if l.options.Mode == "none" {
		return nil
	}
	// Editors, agents and shell plug-ins all run code that they find in a folder.
	if err := l.project.requireAgreement(ctx, w, l.options.Agreed); err != nil {
		return err
	}
	switch l.options.Mode {
	case "editor":
		return l.openEditor(ctx, w)
	case "tmux":
		return l.startWorker(ctx, w)
	}
	return l.startShell(ctx, w)
}

func (l *Launcher) startShell(ctx context.Context, w *Workspace) error {
	shell := cmp.Or(os.Getenv("SHELL"), "sh")
	if runtime.GOOS == "windows" {
		shell = cmp.Or(os.Getenv("COMSPEC"), "cmd")
	}
	l.project.emit(Note{"Starting a shell there; exit it to come back."})
	err := l.runAttached(ctx, w, []string{shell})
	if _, ended := errors.AsType[*run.ExitError](err); ended {
		return nil // its status is that of the user's last command
	}
	return err
}

// runAttached hands the streams over, and leaves Ctrl-C to the program.
func (l *Launcher) runAttached(ctx context.Context, w *Workspace, argv []string) error {
	streams := l.project.options.Streams
	cmd := l.project.command(w, argv)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.In, streams.Out, streams.Err
	return cmd.Run(context.WithoutCancel(ctx))
}

// Existing is the workspace of a target's worktree, or for "" of the current checkout.
func (p *Project) Existing(ctx context.Context, target string) (*Workspace, error) {
	if target == "" {
		if err := p.here.RequireWorktree(); err != nil {
			return nil, err
		}
		target = p.here.Root
	}
	e, err := p.findWithFolder(ctx, target)
	if err == nil {
		err = p.portPool().Check()
	}
	if err != nil {
		return nil, err
	}
	w := e.workspace()
	return w, p.reservePorts(ctx, w)
}

func (e entry) workspace() *Workspace {
	return &Workspace{Path: e.Path, Branch: cmp.Or(e.Branch, e.record.Branch), Issue: e.issue, Title: e.record.Title, record: e.record}
}
