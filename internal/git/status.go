package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Status is how a worktree differs from its HEAD. Paths are slash-separated
// from the top, and a folder that stands for all it holds ends with a slash.
type Status struct {
	Changed   []string // staged, unstaged or in conflict
	Untracked []string
	Ignored   []string // from FullStatus only
}

// Dirty reports whether anything but ignored files differs.
func (s Status) Dirty() bool { return len(s.Changed)+len(s.Untracked) > 0 }

// Status reads the worktree's state, whatever the configuration hides. In a
// worktree that is in use it takes no lock, which could fail someone's `git add`.
func (r *Repo) Status(ctx context.Context) (Status, error) { return r.status(ctx, "no") }

// FullStatus is Status with the ignored paths. It does not enter an ignored folder.
func (r *Repo) FullStatus(ctx context.Context) (Status, error) { return r.status(ctx, "matching") }

func (r *Repo) status(ctx context.Context, ignored string) (Status, error) {
	cmd := r.command("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=none", "--ignored="+ignored)
	if !r.justCheckedOut() {
		cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0")
	}
	out, err := cmd.Output(ctx)
	if err != nil {
		return Status{}, err
	}
	var status Status
	for _, line := range records(out, "\x00") {
		if len(line) < len("XY p") {
			return Status{}, unexpected("status", line)
		}
		switch path := line[3:]; line[0] {
		case '?':
			status.Untracked = append(status.Untracked, path)
		case '!':
			status.Ignored = append(status.Ignored, path)
		default:
			status.Changed = append(status.Changed, path)
		}
	}
	return status, nil
}

// justCheckedOut reports whether the index is as old as the worktree. Git then
// cannot trust the files' times, and reads every file until a status may rewrite it.
func (r *Repo) justCheckedOut() bool {
	added, err := os.Stat(filepath.Join(r.GitDir, "commondir"))
	if err != nil {
		return false
	}
	index, err := os.Stat(filepath.Join(r.GitDir, "index"))
	return err == nil && index.ModTime().Sub(added.ModTime()) < 5*time.Second
}

// Unseen is what Status does not look into.
type Unseen struct {
	Edited     []string // changed behind assume-unchanged or skip-worktree
	Submodules []string // those that are checked out
}

// Unseen reads the index for what Status passes over.
func (r *Repo) Unseen(ctx context.Context) (Unseen, error) {
	out, err := r.output(ctx, "ls-files", "-z", "-v", "--stage")
	if err != nil {
		return Unseen{}, err
	}
	var unseen Unseen
	for _, line := range records(out, "\x00") {
		meta, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(meta)
		if len(fields) != 4 {
			return Unseen{}, unexpected("ls-files", line)
		}
		switch tag, mode := fields[0], Mode(fields[1]); {
		case mode == ModeSubmodule && exists(filepath.Join(r.Root, path, ".git")):
			unseen.Submodules = append(unseen.Submodules, path)
		case mode.Regular() && strings.ContainsAny(tag, "hsS") && exists(filepath.Join(r.Root, path)):
			id, err := r.line(ctx, "hash-object", "--", path)
			if err != nil {
				return Unseen{}, err
			}
			if id != fields[2] {
				unseen.Edited = append(unseen.Edited, path)
			}
		}
	}
	return unseen, nil
}

// Underway names the operation that was stopped half-way here, or is "".
func (r *Repo) Underway() string {
	for _, state := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisect"},
	} {
		if exists(filepath.Join(r.GitDir, state[0])) {
			return state[1]
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
