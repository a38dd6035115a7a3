package worktree

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"

	"devtool/worktree/internal/naming"
)

// workerSpec describes the workspace's worker, with its variables and declared panes but no agent.
// It warns of panes that are left out because they are not trusted.
func (p *Project) workerSpec(w *Workspace) WorkerSpec {
	spec := WorkerSpec{
		Repo: p.scheme.Repo, RepoPath: p.mainPath, Task: cmp.Or(naming.Number(w.Issue), naming.Flat(w.Branch)),
		Path: w.Path, Env: p.Variables(w),
	}
	if err := p.cfg.RequireTrust("worktree.pane"); err != nil {
		p.warnf("the team's panes are not started: %v", err)
		p.emit(Hint{"review them with `devtool trust`, then run this command again"})
	}
	for _, declared := range p.cfg.Worktree.Panes {
		spec.Panes = append(spec.Panes, PaneSpec{Name: cmp.Or(declared.Name, declared.Run, "shell"), Run: declared.Run})
	}
	return spec
}

func (l *Launcher) startWorker(ctx context.Context, w *Workspace) error {
	p := l.project
	spec := p.workerSpec(w)
	spec.Agent = l.options.Agent
	if spec.Agent != "" && w.Issue != 0 {
		if w.issue == nil {
			found, _ := p.lookUp(ctx, naming.Target{Number: w.Issue}) // only a URL can fail
			w.issue = &found
			if found.err != nil {
				p.warnf("the agent is not given the text of #%d: %v", w.Issue, found.err)
			}
		}
		spec.Prompt = prompt(w)
	}
	if own := l.options.Prompt; own != "" {
		spec.Prompt = strings.TrimPrefix(spec.Prompt+"\n\n"+own, "\n\n")
		spec.OwnPrompt = own
	}
	return p.options.Tools.Workers.Start(ctx, spec)
}

// An issue's text and the user's prompt together stay below the 128 KiB that Linux allows one argument.
const (
	maxPrompt    = 64 << 10
	maxOwnPrompt = 60 << 10
)

// prompt starts with words of ours, so that no agent takes it for a flag or a slash command.
func prompt(w *Workspace) string {
	kind := "issue"
	if w.issue.Pull {
		kind = "pull request"
	}
	text := strings.TrimSuffix(fmt.Sprintf("Work on %s #%d: %s", kind, w.Issue, cmp.Or(w.issue.Title, w.Title)), ": ")
	text = strings.TrimSpace(text + "\n" + w.issue.URL + "\n\n" + w.issue.Body)
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	if len(text) > maxPrompt {
		return strings.ToValidUTF8(text[:maxPrompt], "") + "\n[cut short]"
	}
	return text
}
