package git

import (
	"context"
	"slices"
	"strings"
)

// headMove is an entry of HEAD's reflog.
type headMove struct {
	to      string // a commit
	message string
}

// makesCommit is false for the moves that only go to a commit that there was already.
func (m headMove) makesCommit() bool {
	action, detail, _ := strings.Cut(m.message, ":")
	verb, _, _ := strings.Cut(action, " ")
	onlyMoves := slices.Contains([]string{"", "clone", "checkout", "reset"}, verb)
	endsRebase := strings.HasSuffix(action, "(start)") || strings.HasSuffix(action, "(finish)") || strings.HasSuffix(action, "(abort)")
	return !onlyMoves && !endsRebase && !strings.EqualFold(strings.TrimSpace(detail), "fast-forward")
}

// headLog is HEAD's reflog, newest first.
type headLog []headMove

func (r *Repo) headLog(ctx context.Context) (headLog, error) {
	out, err := r.output(ctx, "log", "--walk-reflogs", "--no-show-signature", "--ignore-missing", "--format=%H %gs", "HEAD", "--")
	var log headLog
	for _, line := range records(out, "\n") {
		id, message, _ := strings.Cut(line, " ")
		log = append(log, headMove{id, message})
	}
	return log, err
}

func (log headLog) made(id string) bool {
	return slices.ContainsFunc(log, func(m headMove) bool { return m.to == id && m.makesCommit() })
}

// leftBehind lists the commits that were made here, and were a detached HEAD when a
// checkout moved on. One that was amended or reset away was dropped on purpose.
func (log headLog) leftBehind() (ids []string) {
	for _, move := range log {
		rest, isCheckout := strings.CutPrefix(move.message, "checkout: moving from ")
		from, _, _ := strings.Cut(rest, " ") // a branch's name, or else a commit
		if isCheckout && from != move.to && log.made(from) {
			ids = append(ids, from)
		}
	}
	return ids
}

// LeftBehind lists the tips of commits that only this worktree's reflog still leads to.
func (r *Repo) LeftBehind(ctx context.Context) ([]ID, error) {
	log, err := r.headLog(ctx)
	if err != nil {
		return nil, err
	}
	var lost []ID
	for _, id := range log.leftBehind() {
		unheld, err := r.line(ctx, "rev-list", "--max-count=1", id, "--not", "--all", "--")
		if err != nil {
			return nil, err
		}
		if unheld != "" && !slices.Contains(lost, ID(id)) {
			lost = append(lost, ID(id))
		}
	}
	return lost, nil
}

// UnpushedInClone counts the commits that would go with this whole repository: those of HEAD,
// branches, the stash and tags of its own, and those that a checkout left behind.
func (r *Repo) UnpushedInClone(ctx context.Context, safe []ID) (int, error) {
	log, err := r.headLog(ctx)
	if err != nil {
		return 0, err
	}
	tagged, err := r.output(ctx, "rev-list", "--no-walk", "--tags", "--")
	if err != nil {
		return 0, err
	}
	tips := append([]string{"HEAD", "--branches", "refs/stash"}, log.leftBehind()...)
	for _, id := range records(tagged, "\n") {
		// A fetched tag may be on no branch, and only the reflog tells it from the user's.
		if len(log) == 0 || log.made(id) {
			tips = append(tips, id)
		}
	}
	return r.Unpushed(ctx, tips, safe)
}

// WithoutFolder is a worktree from RegisteredAt, for reading its HEAD and index when its folder is gone.
func (r *Repo) WithoutFolder() *Repo {
	env := []string{"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + r.GitDir}
	return &Repo{GitDir: r.GitDir, CommonDir: r.CommonDir, env: env, unset: locationVariables}
}

// StagedPaths lists where the index differs from HEAD. It reads no working file.
func (r *Repo) StagedPaths(ctx context.Context) ([]string, error) {
	if !r.Populated() {
		return nil, nil
	}
	out, err := r.output(ctx, "diff", "--cached", "--name-only", "--no-renames", "--ignore-submodules=none", "-z", "--")
	return records(out, "\x00"), err
}
