package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/run"
)

// Sessions opens the user's agent sessions.
func (a *App) Sessions(ctx context.Context, options PaneOptions) (*agent.Sessions, error) {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return nil, err
	}
	return a.sessionsWith(cfg.Settings, options)
}

func (a *App) sessionsWith(settings config.Settings, options PaneOptions) (*agent.Sessions, error) {
	client, err := a.panesWith(settings.Pane, options)
	if err != nil {
		return nil, err
	}
	return agent.Open(settings.Agent, client)
}

// InstalledAgent finds a runtime by name, and fails when its program is missing.
func InstalledAgent(cfg *config.Config, name string) (agent.Runtime, error) {
	return agent.FindInstalled(cfg, name)
}

// RuntimeNames lists the runtimes here, or the built-in ones where the settings do not load.
func (a *App) RuntimeNames(ctx context.Context) []string {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return agent.Names()
	}
	return agent.NamesIn(cfg.Agent)
}

// RuntimeName checks a runtime's name, or gives the default one for "". Its
// settings are not checked yet: those of the session's own folder count.
func (a *App) RuntimeName(ctx context.Context, name string) (string, error) {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return "", err
	}
	name = cmp.Or(name, cfg.Agent.Default)
	if slices.Contains(agent.NamesIn(cfg.Agent), name) {
		return name, nil
	}
	_, err = agent.Find(cfg, name)
	return "", err
}

// RunOptions says how a session is to run.
type RunOptions struct {
	Panes    PaneOptions
	Prompt   string
	Headless bool          // one turn, without a pane
	Timeout  time.Duration // of a headless turn; 0 for none
}

// SessionRun is what came of starting or resuming a session.
type SessionRun struct {
	Session agent.Session
	Place   agent.Place // the zero one after a headless turn
	Answer  string      // of a headless turn
}

// NewSession starts a session of a runtime in dir. The label may be empty.
func (a *App) NewSession(ctx context.Context, runtime, label, dir string, options RunOptions) (SessionRun, error) {
	sessions, err := a.Sessions(ctx, options.Panes)
	if err != nil {
		return SessionRun{}, err
	}
	session := agent.NewSession(runtime, label, a.inDir(dir))
	if session.Label != "" && session.Alias == "" {
		return SessionRun{}, errs.Errorf("%q cannot label a session", session.Label).WithHint("use at least one letter or digit")
	}
	if err := sessions.Reserve(ctx, session); err != nil {
		return SessionRun{}, err
	}
	result, err := runSession(ctx, sessions, session, options)
	if err != nil && !sessions.Exists(result.Session) { // free its label
		err = errors.Join(err, sessions.Forget(context.WithoutCancel(ctx), session.Key))
	}
	return result, err
}

// ResumeSession resumes the session that ref names. One that is running needs force.
func (a *App) ResumeSession(ctx context.Context, ref string, force bool, options RunOptions) (SessionRun, error) {
	sessions, err := a.Sessions(ctx, options.Panes)
	if err != nil {
		return SessionRun{}, err
	}
	session, err := sessions.Resolve(ctx, ref)
	if errors.Is(err, agent.ErrNoSession) && errs.Hint(err) == "" {
		err = errs.Refusef("%w", err).
			WithHint("`devtool agent list` shows the refs; the start of an id needs %d characters or more", agent.MinPrefix)
	}
	if err != nil {
		return SessionRun{}, err
	}
	inUse := session.State() == agent.Running
	if options.Headless {
		inUse = session.IsOpen() // a headless turn waits for the one before it
	}
	if inUse && !force {
		return SessionRun{}, errs.Refusef("session %s is running, and a second copy would interleave its transcript", session.Ref).
			WithHint("write to it with `devtool relay route %s`, or pass --force", run.Quote("@"+session.Ref+" TEXT"))
	}
	return runSession(ctx, sessions, session, options)
}

func runSession(ctx context.Context, sessions *agent.Sessions, session agent.Session, options RunOptions) (result SessionRun, err error) {
	if options.Headless {
		result.Answer, err = sessions.RunHeadless(ctx, &session, options.Prompt, options.Timeout)
	} else {
		result.Place, err = sessions.OpenPane(ctx, &session, options.Prompt)
	}
	result.Session = session
	return result, err
}
