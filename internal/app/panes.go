package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/pane"
	"devtool/internal/tmux"
	"devtool/internal/trace"
	"devtool/worktree"
)

// PaneOptions says how to reach panes. The zero value is the usual tmux server.
type PaneOptions struct {
	Socket   string // as for tmux.NewServer
	CalledAs string // the command that hints name, if not "devtool pane"
}

// Panes opens the worker registry and the tmux server. It reads no
// repository's configuration, which would cost a git process; see ConfiguredPanes.
func (a *App) Panes(options PaneOptions) (*pane.Client, error) {
	client, err := pane.Open(options.Socket)
	if err != nil {
		return nil, err
	}
	client.CalledAs = cmp.Or(options.CalledAs, client.CalledAs)
	client.FallbackDir = a.Dir
	client.Warnf = a.Events.Warnf
	client.RepoPath = a.mainWorktreeOrNone
	client.NumbersAreIssues = a.numbersAreIssues
	client.Variables = worktree.VariablesIn
	client.Reports = a.agentReports(client)
	settings := sync.OnceValue(func() config.Settings { return userSettings(context.Background()) })
	client.NamesWindows = func() bool { return settings().Pane.WindowState }
	client.UseSigns(func() []pane.Signs { return agent.Signs(settings().Agent) })
	if os.Getenv("DEBUG") == "1" { // the same as --debug, for scripts written for term
		trace.Enable()
	}
	return client, nil
}

func (a *App) numbersAreIssues(ctx context.Context) (bool, error) {
	repo, err := a.OptionalRepo(ctx)
	if repo == nil {
		return false, err
	}
	project, err := a.Worktrees(ctx, WorktreeView{})
	if err != nil {
		return false, err
	}
	return project.NumbersIssues(ctx)
}

// agentReports reads what the agents' hooks have said. Without that a pane can still be
// judged by its screen, so a failure is a warning, given once however often it is read.
func (a *App) agentReports(client *pane.Client) func() map[string]pane.Report {
	var warn sync.Once
	return func() (reports map[string]pane.Report) {
		sessions, err := agent.Open(config.Agent{}, client)
		if err == nil {
			reports, err = sessions.Reports()
		}
		if err != nil {
			warn.Do(func() { a.Events.Warnf("what agents have reported is left out: %v", err) })
		}
		return reports
	}
}

// NoteInput records that the agent in the target's pane, if there is one, was answered at the
// given time. Its own hook says so only later, and of a denial not at all.
func (a *App) NoteInput(ctx context.Context, target *pane.Target, at time.Time) {
	sessions, err := agent.Open(config.Agent{}, nil)
	if err == nil {
		err = sessions.NoteInput(ctx, target.Pane.Mark, at)
	}
	if err != nil {
		a.Events.Warnf("its session may still be listed as waiting: %v", err)
	}
}

// ConfiguredPanes is Panes for work that starts a worker or presses Enter.
func (a *App) ConfiguredPanes(ctx context.Context, options PaneOptions) (*pane.Client, error) {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return nil, err
	}
	return a.panesWith(cfg.Pane, options)
}

func (a *App) panesWith(settings config.Pane, options PaneOptions) (*pane.Client, error) {
	client, err := a.Panes(options)
	if err != nil {
		return nil, err
	}
	client.Session = settings.Session
	client.EnterDelay = time.Duration(settings.EnterDelay)
	return client, nil
}

// PaneConfig is Config, but does without the repository's files where git
// cannot say which they are: driving a pane needs no git.
func (a *App) PaneConfig(ctx context.Context) (*config.Config, error) {
	if _, err := a.OptionalRepo(ctx); err != nil {
		trace.Printf("config: no repository: %v", err)
		return config.Load(ctx, nil)
	}
	return a.Config(ctx)
}

// mainWorktreeOrNone gives "" outside a repository.
func (a *App) mainWorktreeOrNone(ctx context.Context) (string, error) {
	repo, err := a.OptionalRepo(ctx)
	if repo == nil {
		return "", err
	}
	return repo.MainRoot(ctx)
}

// inDir makes a path that the user gave absolute. "" is the app's folder.
func (a *App) inDir(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.Dir, path)
}

// PaneLaunch runs command in dir, or a shell for none. As in tmux, a lone word is a shell command.
func (a *App) PaneLaunch(dir string, command []string) tmux.Launch {
	launch := tmux.Launch{Dir: a.inDir(dir), Command: command}
	if len(command) == 1 {
		launch.Command = tmux.ShellCommand(command[0], launch.Dir)
	}
	return launch
}

// SplitPane adds a shell beside or below target, in dir or else in the target's folder.
func (a *App) SplitPane(ctx context.Context, target *pane.Target, beside bool, dir string) (*pane.Target, error) {
	if dir != "" {
		dir = a.inDir(dir)
	}
	return target.Split(ctx, beside, dir)
}

// worktreeWorker describes a worker to the worktree tool.
func worktreeWorker(l pane.Listing) worktree.Worker {
	worker := worktree.Worker{ID: l.ID, State: string(l.Activity), Phase: string(l.Phase)}
	if l.WaitingFor != "" {
		worker.WaitingFor = new(string(l.WaitingFor))
	}
	return worker
}
