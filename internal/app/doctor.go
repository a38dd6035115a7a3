package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"devtool/hooks"
	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/doctor"
	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/internal/pane"
	"devtool/internal/relay/telegram"
	"devtool/internal/words"
	"devtool/redact"
)

// Doctor checks the set-up here. With fix it mends what it safely can.
func (a *App) Doctor(ctx context.Context, fix bool) ([]doctor.Result, error) {
	return doctor.Run(ctx, a.doctorChecks(ctx), fix)
}

// doctorChecks joins the tools to the doctor. A repository or a configuration
// that cannot be read is one more fault, and the checks that need none still run.
func (a *App) doctorChecks(ctx context.Context) []doctor.Check {
	var known []doctor.Result
	repo, err := a.OptionalRepo(ctx)
	switch {
	case err != nil:
		known = append(known, doctor.Failed("repository", err))
	case repo == nil:
		known = append(known, doctor.Result{Check: "repository", Status: doctor.Skipped, Detail: "none here, so no hook was checked"})
	}
	var skippedHooks []string
	cfg, err := config.Load(ctx, repo)
	if err != nil {
		known = append(known, withoutConfig(err)...)
	} else {
		known = append(known, configResults(ctx, repo, cfg)...)
		skippedHooks = cfg.Hooks.Skip
	}
	if repo != nil {
		known = append(known, githubResult(ctx, repo))
	}
	checks := []doctor.Check{doctor.Programs(), {Look: func(context.Context) []doctor.Result { return known }}}
	if repo != nil && repo.Root != "" {
		private := doctor.Private(repo, redact.PatternsFile, config.LocalFile)
		checks = append(checks, private, a.hooksCheck(repo, skippedHooks), a.submodulesCheck(repo))
	}
	return append(checks, a.workersCheck())
}

func withoutConfig(err error) []doctor.Result {
	results := []doctor.Result{doctor.Failed("config", err)}
	for _, name := range []string{"trust", "patterns", "telegram"} {
		results = append(results, doctor.Result{Check: name, Status: doctor.Skipped, Detail: "until the config loads"})
	}
	return results
}

func configResults(ctx context.Context, repo *git.Repo, cfg *config.Config) []doctor.Result {
	results := []doctor.Result{
		{Check: "config", Status: doctor.OK, Detail: "it loads"},
		doctor.Trust(cfg),
		patternsResult(ctx, repo, cfg),
		telegramResult(cfg.Relay.Telegram),
	}
	return append(results, agentResults(cfg)...)
}

func patternsResult(ctx context.Context, repo *git.Repo, cfg *config.Config) doctor.Result {
	r, err := redact.New(ctx, repo, cfg)
	if err != nil {
		return doctor.Failed("patterns", err)
	}
	if warnings := r.Warnings(); warnings != nil {
		first := warnings[0]
		detail := strings.TrimSpace(first.File + " " + first.Message)
		return doctor.Result{Check: "patterns", Status: doctor.Fault, Detail: detail, Fix: first.Hint}
	}
	rules := r.Rules()
	all := len(rules)
	own := len(slices.DeleteFunc(rules, func(rule redact.Rule) bool { return rule.Source != "own" }))
	detail := fmt.Sprintf("%s in force, %d of them yours", words.Count(all, "rule"), own)
	return doctor.Result{Check: "patterns", Status: doctor.OK, Detail: detail}
}

func telegramResult(settings config.Telegram) doctor.Result {
	if settings.Token == "" { // an allowlist alone is usual: the token may be set only where the relay runs
		return doctor.Result{Check: "telegram", Status: doctor.Absent, Detail: "no token; only the relay uses one"}
	}
	if _, err := telegram.New(settings); err != nil {
		return doctor.Failed("telegram", err)
	}
	return doctor.Result{Check: "telegram", Status: doctor.OK, Detail: "a token (not tried) and an allowlist"}
}

// agentResults says, for each agent that is installed, whether it tells us when it is waiting.
func agentResults(cfg *config.Config) (results []doctor.Result) {
	sessions, err := agent.Open(cfg.Agent, nil)
	if err != nil {
		return []doctor.Result{doctor.Failed("agents", err)}
	}
	for _, name := range agent.Names() {
		if _, err := InstalledAgent(cfg, name); err != nil {
			continue
		}
		r := doctor.Result{Check: name, Status: doctor.OK, Detail: "its hook reports to devtool"}
		if !sessions.HasHook(agent.NewSession(name, "", "")) {
			r.Status, r.Detail = doctor.Absent, "no hook; `devtool agent setup "+name+"` adds one"
		}
		results = append(results, r)
	}
	return results
}

func githubResult(ctx context.Context, repo *git.Repo) doctor.Result {
	switch client, err := github.Open(ctx, repo, github.Options{}); {
	case errors.Is(err, github.ErrNoForge):
		return doctor.Result{Check: "github", Status: doctor.Absent, Detail: github.ErrNoForge.Error()}
	case err != nil:
		return doctor.Failed("github", err)
	case !client.HasToken():
		return doctor.Result{Check: "github", Status: doctor.Absent, Detail: "no token for " + client.Host + "; `gh auth login` gives one"}
	default:
		return doctor.Result{Check: "github", Status: doctor.OK, Detail: "a token for " + client.Host + " (not tried)"}
	}
}

func (a *App) hooksCheck(repo *git.Repo, skipped []string) doctor.Check {
	look := func(ctx context.Context) (results []doctor.Result) {
		states, err := hooks.Status(ctx, repo, skipped)
		if err != nil {
			return []doctor.Result{doctor.Failed("hooks", err)}
		}
		noneRuns := !anyRuns(states)
		for _, state := range states {
			r := doctor.Result{Check: state.Hook, Status: doctor.Fault, Detail: state.Detail, Fix: state.Fix, Fixable: state.Fix == hooks.Reinstall}
			if state.Runs {
				r.Status, r.Detail = doctor.OK, "runs "+state.Detail
			} else if r.Fixable && noneRuns { // a new clone, which lacks the starter files too
				r.Fix = "run `devtool init`"
			}
			results = append(results, r)
		}
		return results
	}
	return doctor.Check{Look: look, Mend: func(ctx context.Context) error { return a.mendHooks(ctx, repo) }}
}

// mendHooks installs the hooks in repo, and tells only what the user must know.
func (a *App) mendHooks(ctx context.Context, repo *git.Repo) error {
	changes, err := installHooksIn(ctx, repo)
	for _, note := range changes.Notes {
		a.Events.Notef("note: %s", note)
	}
	return err
}

func (a *App) workersCheck() doctor.Check {
	var client *pane.Client
	var dead []string
	look := func(ctx context.Context) []doctor.Result {
		var listings []pane.Listing
		var err error
		if client, err = a.Panes(PaneOptions{}); err == nil {
			listings, err = client.List(ctx)
		}
		if err != nil {
			return []doctor.Result{doctor.Failed("workers", err)}
		}
		dead = nil
		var resumable []string // --fix keeps these: the record leads back to the conversation
		for _, l := range listings {
			switch {
			case l.Activity != pane.Orphaned:
			case hasItsWorktree(l.Worker):
				resumable = append(resumable, l.ID)
			default:
				dead = append(dead, l.ID)
			}
		}
		switch {
		case dead != nil:
			return []doctor.Result{{
				Check: "workers", Status: doctor.Fault, Detail: "dead: " + strings.Join(dead, ", "),
				Fix: "forget each with `devtool pane kill ID`", Fixable: true,
			}}
		case resumable != nil:
			return []doctor.Result{{
				Check: "workers", Status: doctor.Fault, Detail: "not running: " + strings.Join(resumable, ", "),
				Fix: "run `devtool worktree resume --all` in their repository, or forget each with `devtool pane kill ID`",
			}}
		}
		return []doctor.Result{{Check: "workers", Status: doctor.OK, Detail: fmt.Sprintf("%d running, none dead", len(listings))}}
	}
	return doctor.Check{Look: look, Mend: func(ctx context.Context) (err error) {
		for _, id := range dead {
			_, killErr := client.Kill(ctx, id, func(pane.Removal) error { return fmt.Errorf("%s still has a running pane", id) })
			err = errors.Join(err, killErr)
		}
		return err
	}}
}

func hasItsWorktree(w *pane.Worker) bool {
	_, err := os.Stat(w.Worktree)
	return w.RepoPath != "" && err == nil
}
