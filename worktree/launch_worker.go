package worktree

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"

	"devtool/worktree/internal/naming"
)

func (l *Launcher) startWorker(ctx context.Context, w *Workspace) error {
	p := l.project
	spec := WorkerSpec{
		Repo: p.scheme.Repo, RepoPath: p.mainPath, Task: cmp.Or(naming.Number(w.Issue), naming.Flat(w.Branch)),
		Path: w.Path, Env: p.variables(w), Agent: l.options.Agent,
	}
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
	return p.options.Tools.Workers.Start(ctx, spec)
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
