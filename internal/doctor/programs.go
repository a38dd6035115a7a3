package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"devtool/internal/run"
)

const versionPatience = 10 * time.Second

// program is one that devtool drives.
type program struct {
	name, flag string
	oldest     [2]int
	onlyFor    string // "" when nothing works without it
}

// Programs checks git and tmux.
func Programs() Check {
	return Check{Look: func(ctx context.Context) []Result {
		return []Result{
			program{name: "git", flag: "--version", oldest: [2]int{2, 31}}.look(ctx),
			program{name: "tmux", flag: "-V", oldest: [2]int{3, 3}, onlyFor: "workers"}.look(ctx),
		}
	}}
}

func (p program) look(ctx context.Context) Result {
	ctx, cancel := context.WithTimeout(ctx, versionPatience)
	defer cancel()
	out, err := run.Cmd{Name: p.name, Args: []string{p.flag}}.Output(ctx)
	switch {
	case errors.Is(err, run.ErrNotFound) && p.onlyFor != "":
		return Result{Check: p.name, Status: Absent, Detail: "not installed; only " + p.onlyFor + " need it"}
	case err != nil:
		return Failed(p.name, err)
	}
	return p.judge(strings.TrimSpace(string(out)))
}

// judge passes a build that has no number, such as "tmux master".
func (p program) judge(banner string) Result {
	version := strings.TrimPrefix(strings.TrimPrefix(banner, p.name+" "), "version ")
	var have [2]int
	_, err := fmt.Sscanf(strings.TrimLeftFunc(version, func(r rune) bool { return !unicode.IsDigit(r) }), "%d.%d", &have[0], &have[1])
	if err != nil || slices.Compare(have[:], p.oldest[:]) >= 0 {
		return Result{Check: p.name, Status: OK, Detail: version}
	}
	return Result{
		Check: p.name, Status: Fault, Detail: version + " is too old",
		Fix: fmt.Sprintf("install %s %d.%d or later", p.name, p.oldest[0], p.oldest[1]),
	}
}
