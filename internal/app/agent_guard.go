package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"devtool/internal/agent"
	"devtool/internal/guard"
	"devtool/internal/report"
	"devtool/redact"
)

// GuardAgent judges the tool call or the prompt that a runtime's hook passes in. It always has a
// reply, since an agent takes a hook that fails or runs out of time for consent, and tells nobody.
func (a *App) GuardAgent(ctx context.Context, runtime string, input io.Reader) agent.HookReply {
	data, readErr := readHookInput(ctx, input)
	call, err := agent.ParseGuardCall(runtime, data)
	if readErr != nil {
		return call.Unchecked(readErr.Error())
	}
	if err != nil {
		return call.Unchecked(err.Error())
	}
	call.Dir = a.inDir(call.Dir)
	replies := make(chan agent.HookReply, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				replies <- call.Unchecked(fmt.Sprint(r))
			}
		}()
		replies <- judge(ctx, call)
	}()
	select {
	case reply := <-replies:
		return reply
	case <-time.After(agentHookTimeout):
		return call.Unchecked(fmt.Sprintf("it took more than %s", agentHookTimeout))
	}
}

func judge(ctx context.Context, call agent.GuardCall) agent.HookReply {
	switch denial, err := guard.Check(ctx, call.Action, redactors{}); {
	case denial != "":
		return call.Deny(denial)
	case err != nil:
		return call.Unchecked(err.Error())
	}
	return agent.HookReply{}
}

// redactors loads the rules of each repository once, and only when something is to be read.
type redactors map[string]*redact.Redactor

func (all redactors) in(ctx context.Context, dir string) (*redact.Redactor, error) {
	if r := all[dir]; r != nil {
		return r, nil
	}
	r, err := redactorAt(ctx, dir)
	if err != nil {
		return nil, err
	}
	all[dir] = r
	return r, nil
}

func (all redactors) InFile(ctx context.Context, path string) ([]report.Finding, error) {
	r, err := all.in(ctx, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	findings, err := r.SecretsInFile(ctx, path)
	return findings, cmp.Or(err, r.RequireRules())
}

func (all redactors) InText(ctx context.Context, dir, text string) ([]report.Finding, error) {
	r, err := all.in(ctx, dir)
	if err != nil {
		return nil, err
	}
	findings, err := r.SecretsInText(ctx, text)
	return findings, cmp.Or(err, r.RequireRules())
}

// mask hides the secrets in an agent's words from dir. Words that cannot be checked are withheld.
func (all redactors) mask(ctx context.Context, dir, text string) string {
	if text == "" {
		return ""
	}
	r, err := all.in(ctx, dir)
	if err != nil {
		return "(withheld: it could not be redacted)"
	}
	return r.Mask(text)
}

// MaskSummaries hides the secrets in each session's summary, by the rules of its folder.
func MaskSummaries(ctx context.Context, rows []agent.Row) []agent.Row {
	all := redactors{}
	for i, row := range rows {
		rows[i].Summary = all.mask(ctx, row.Folder, row.Summary)
	}
	return rows
}
