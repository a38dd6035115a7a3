package relay

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// maxAnswer is the most bytes of an agent's answer that are passed on.
const maxAnswer = 200 << 10

// minToken keeps a stand-in token's few letters from being hidden all over a text.
const minToken = 8

// Redactor gives the function that redacts text from a folder: with the user's
// patterns, the built-in rules and those of that folder's repository. dir may be "".
type Redactor func(ctx context.Context, dir string) (func(string) string, error)

// in serves a worktree that has since been removed by the nearest folder above it.
func (r Redactor) in(ctx context.Context, dir string) (func(string) string, error) {
	for dir != "" && !isDir(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return r(ctx, dir)
}

// Clean redacts an agent's words before they are queued, so that no state file
// holds a secret. Words that cannot be checked are withheld.
func (r Redactor) Clean(ctx context.Context, dir, text string) (cleaned string, whole bool) {
	if text == "" {
		return "", true
	}
	redact, err := r.in(context.WithoutCancel(ctx), dir)
	if err != nil {
		return "(The text is withheld: it could not be redacted. See `devtool redact rules` in that folder.)", false
	}
	text = redact(text)
	if len(text) > maxAnswer { // only now: half a secret matches no rule
		return strings.ToValidUTF8(text[:maxAnswer], "") + "\n(The rest is cut; the session has all of it.)", false
	}
	return text, true
}

func (t *task) clean(ctx context.Context, text string) string {
	text, _ = t.Redactor.Clean(ctx, t.Session.Dir, text)
	return text
}

// forAll redacts with the patterns of every one of dirs.
func (r Redactor) forAll(ctx context.Context, dirs []string) (func(string) string, error) {
	dirs = slices.Compact(slices.Sorted(slices.Values(dirs)))
	if len(dirs) == 0 {
		dirs = []string{""}
	}
	var passes []func(string) string
	for _, dir := range dirs {
		redact, err := r.in(ctx, dir)
		if err != nil {
			return nil, err
		}
		passes = append(passes, redact)
	}
	return func(text string) string {
		for _, redact := range passes {
			text = redact(text)
		}
		return text
	}, nil
}

// cached is for a burst of messages. It must not be kept: patterns change.
func (r Redactor) cached() Redactor {
	made := map[string]func(string) string{}
	return func(ctx context.Context, dir string) (func(string) string, error) {
		if redact, ok := made[dir]; ok {
			return redact, nil
		}
		redact, err := r(ctx, dir)
		if err != nil {
			return nil, err
		}
		made[dir] = redact
		return redact, nil
	}
}

// withoutToken also hides the bot's own token, whatever its shape, should an agent print it.
func (r Redactor) withoutToken(token string) Redactor {
	token = strings.TrimSpace(token)
	return func(ctx context.Context, dir string) (func(string) string, error) {
		redact, err := r(ctx, dir)
		if err != nil || len(token) < minToken {
			return redact, err
		}
		return func(text string) string { return strings.ReplaceAll(redact(text), token, "[token]") }, nil
	}
}
