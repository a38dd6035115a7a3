package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/worktree/internal/editor"
	"devtool/worktree/internal/naming"
)

// LaunchOptions say what to open in a workspace.
type LaunchOptions struct {
	Mode    string // editor, tmux, shell or none; "" for the configured one
	Agent   string // the agent to start in tmux
	Profile string // a VS Code profile, in place of a data folder
	Clean   bool   // reset the data folder
	Agreed  bool   // to run a fork's code
}

// Launcher is LaunchOptions, checked and settled.
type Launcher struct {
	project *Project
	options LaunchOptions
	editor  editor.Editor
}

// Launcher settles what will be opened, so that a mistake is found before anything is made.
func (p *Project) Launcher(o LaunchOptions) (*Launcher, error) {
	forEditor := o.Profile != "" || o.Clean
	switch {
	case o.Profile != "" && o.Clean:
		return nil, errs.Errorf("--clean resets the worktree's own editor data, which --profile does not use").WithHint("leave one out")
	case strings.HasPrefix(o.Profile, "-"):
		return nil, errs.Errorf("%q cannot name a profile", o.Profile).WithHint("choose a name that does not start with a dash")
	case o.Agent != "" && (forEditor || cmp.Or(o.Mode, "tmux") != "tmux"):
		return nil, errs.Errorf("--agent runs in tmux").WithHint("leave out --agent, or the other launch flags")
	case forEditor && cmp.Or(o.Mode, "editor") != "editor":
		return nil, errs.Errorf("--clean and --profile are for an editor").WithHint("leave them out, or pass --launch editor")
	case o.Agent != "":
		o.Mode = "tmux"
	case forEditor:
		o.Mode = "editor"
	}
	l := &Launcher{project: p, options: o}
	switch l.options.Mode = cmp.Or(o.Mode, p.cfg.Worktree.Launch); l.options.Mode {
	case "auto", "editor":
		return l, l.chooseEditor()
	case "tmux":
		if _, err := run.LookPath("tmux"); err != nil {
			return nil, errs.Errorf("tmux is not installed").WithHint("install it, or pass --launch editor, shell or none")
		}
	}
	return l, nil
}

func (l *Launcher) chooseEditor() (err error) {
	cfg, wanted := l.project.cfg, l.options.Mode == "editor"
	if err := cfg.RequireTrust("worktree.editor"); err != nil {
		return err
	}
	found := cfg.Worktree.Editor != ""
	if found {
		if l.editor, err = editor.Parse(cfg.Worktree.Editor); err != nil {
			return errs.Errorf("%s: worktree.editor: %w", cfg.Origin("worktree.editor"), err)
		}
	} else if l.editor, found = editor.Find(); !found && wanted {
		l.editor, found = editor.FromEnvironment() // usually one that takes over the terminal, so only on request
	}
	switch {
	case !found && wanted:
		return errs.Errorf("no editor was found").WithHint(`put VS Code's "code" on PATH, or set editor = "COMMAND {path}" under [worktree]`)
	case !found:
		l.options.Mode = "none"
	case (l.options.Clean || l.options.Profile != "") && !l.editor.IsVSCode():
		return errs.Errorf("--clean and --profile are for VS Code and its forks, not %s", l.editor.Name()).WithHint("leave them out")
	default:
		l.options.Mode = "editor"
	}
	return nil
}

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
	if err := l.project.agree(ctx, w, l.options.Agreed); err != nil {
		return err
	}
	switch l.options.Mode {
	case "editor":
		return l.openEditor(ctx, w)
	case "tmux":
		return l.startWorker(ctx, w)
	}
	shell := cmp.Or(os.Getenv("SHELL"), "sh")
	if runtime.GOOS == "windows" {
		shell = cmp.Or(os.Getenv("COMSPEC"), "cmd")
	}
	l.project.term.Err.Printf("Starting a shell there; exit it to come back.\n")
	err := l.attached(ctx, w, []string{shell})
	if _, ended := errors.AsType[*run.ExitError](err); ended {
		return nil // its status is that of the user's last command
	}
	return err
}

// attached hands the terminal over, Ctrl-C included. Captured, our stdout holds only the result.
func (l *Launcher) attached(ctx context.Context, w *Workspace, argv []string) error {
	term, cmd := l.project.term, l.project.command(w, argv)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = term.In, term.Err.Raw(), term.Err.Raw()
	if term.Out.IsTerminal() {
		cmd.Stdout = term.Out.Raw()
	}
	return cmd.Run(context.WithoutCancel(ctx))
}

func (l *Launcher) openEditor(ctx context.Context, w *Workspace) error {
	start := time.Now()
	var flags []string
	if l.editor.IsVSCode() {
		extension, err := editor.ExtensionFlags(w.Path)
		if err != nil {
			return err
		}
		flags = []string{"--new-window", "--profile", l.options.Profile}
		if l.options.Profile == "" {
			data := l.editor.Data(w.Path)
			if err := data.Make(ctx, l.options.Clean); err != nil {
				return err
			}
			flags = []string{"--new-window", "--user-data-dir", data.Path}
		}
		flags = append(flags, extension...)
	}
	values := naming.Values{"path": w.Path, "issue": naming.Number(w.Issue), "branch": w.Branch, "port": strconv.Itoa(w.Port)}
	if err := l.attached(ctx, w, l.editor.Command(values, flags...)); err != nil {
		return errs.Errorf("cannot open the editor: %w", err).WithHint("the worktree is ready; check worktree.editor, or pass --no-launch")
	}
	l.project.finished(l.Describe(), start)
	return nil
}

func (l *Launcher) startWorker(ctx context.Context, w *Workspace) error {
	p := l.project
	spec := WorkerSpec{
		Repo: p.scheme.Repo, RepoPath: p.mainPath, Task: cmp.Or(naming.Number(w.Issue), naming.Flat(w.Branch)),
		Path: w.Path, Env: p.variables(w), Agent: l.options.Agent,
	}
	if spec.Agent != "" && w.Issue != 0 {
		if w.issue == nil {
			found, _ := p.lookUp(ctx, naming.Target{Number: w.Issue}) // only a URL can fail
			if w.issue = &found; found.err != nil {
				p.term.Warnf("the agent is not given the text of #%d: %v", w.Issue, found.err)
			}
		}
		spec.Prompt = prompt(w)
	}
	return p.tools.Workers.Start(ctx, spec)
}

// maxPrompt stays well below the 128 KiB that Linux allows one argument.
const maxPrompt = 64 << 10

// prompt starts with words of ours, so that no agent takes it for a flag or a slash command.
func prompt(w *Workspace) string {
	kind := "issue"
	if w.issue.Pull {
		kind = "pull request"
	}
	text := strings.TrimSuffix(fmt.Sprintf("Work on %s #%d: %s", kind, w.Issue, cmp.Or(w.issue.Title, w.Title)), ": ")
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, strings.TrimSpace(text+"\n"+w.issue.URL+"\n\n"+w.issue.Body))
	if len(text) > maxPrompt {
		return strings.ToValidUTF8(text[:maxPrompt], "") + "\n[cut short]"
	}
	return text
}

// Existing is the workspace of a target's worktree, or for "" of the current checkout.
func (p *Project) Existing(ctx context.Context, target string) (*Workspace, error) {
	if target == "" {
		if err := p.here.RequireWorktree(); err != nil {
			return nil, err
		}
		target = p.here.Root
	}
	e, err := p.present(ctx, target)
	if err == nil {
		err = p.portPool().Check()
	}
	if err != nil {
		return nil, err
	}
	w := &Workspace{Path: e.Path, Branch: cmp.Or(e.Branch, e.record.Branch), Issue: e.issue, Title: e.record.Title, record: e.record}
	return w, p.reservePorts(ctx, w)
}
