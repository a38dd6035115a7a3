package git

import (
	"context"
	"os"
	"path/filepath"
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
	cmd := r.command("status", "--porcelain", "-z", "--no-renames",
		"--untracked-files=normal", "--ignore-submodules=none", "--ignored="+ignored)
	if !r.justCheckedOut() {
		cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0")
	}
	out, err := cmd.Output(ctx)
	if err != nil {
		return Status{}, err
	}
	var status Status
	for _, line := range records(out, "\x00") {
		if len(line) <= len("XY ") { // two letters of status, then the path
			return Status{}, unexpected("status", line)
		}
		path := line[len("XY "):]
		switch line[0] {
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

// checkoutTime is how soon after a worktree is added its first index is taken to be written.
const checkoutTime = 5 * time.Second

// justCheckedOut reports whether the index is as old as the worktree. Git then
// cannot trust the files' times, and reads every file until a status may rewrite it.
func (r *Repo) justCheckedOut() bool {
	added, err := os.Stat(filepath.Join(r.GitDir, "commondir"))
	if err != nil {
		return false
	}
	index, err := os.Stat(filepath.Join(r.GitDir, "index"))
	return err == nil && index.ModTime().Sub(added.ModTime()) < checkoutTime
}

// Unseen is what Status does not look into.
type Unseen struct {
	Edited     []string // changed behind assume-unchanged or skip-worktree
	Submodules []string // those that are checked out
	Strays     []string // what lies in the folders of the other submodules
}

// Unseen reads the index for what Status passes over.
func (r *Repo) Unseen(ctx context.Context) (Unseen, error) {
	out, err := r.output(ctx, "ls-files", "-z", "-v", "--stage")
	if err != nil {
		return Unseen{}, err
	}
	var unseen Unseen
	for _, line := range records(out, "\x00") {
		entry, merged, err := parseIndexEntry(line)
		if err != nil {
			return Unseen{}, err
		}
		path := filepath.Join(r.Root, entry.Path)
		switch {
		case entry.Mode == ModeSubmodule && exists(filepath.Join(path, ".git")):
			unseen.Submodules = append(unseen.Submodules, entry.Path)
		case entry.Mode == ModeSubmodule:
			strays, _ := os.ReadDir(path) // Status tells of a folder that is gone, or is a file now
			for _, stray := range strays {
				unseen.Strays = append(unseen.Strays, entry.Path+"/"+stray.Name())
			}
		case merged && entry.flagged() && entry.Mode.Regular() && exists(path):
			id, err := r.line(ctx, "hash-object", "--", entry.Path)
			if err != nil {
				return Unseen{}, err
			}
			if ID(id) != entry.ID {
				unseen.Edited = append(unseen.Edited, entry.Path)
			}
		}
	}
	return unseen, nil
}

// Underway names the operation that was stopped half-way here, or is "".
func (r *Repo) Underway() string {
	for _, state := range []struct{ file, operation string }{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisect"},
	} {
		if exists(filepath.Join(r.GitDir, state.file)) {
			return state.operation
		}
	}
	return ""
}
