// Package rewrite makes the commits of a rebase, a merge or a squash. It moves no
// branch and touches no folder, so a conflict leaves nothing to clean up.
package rewrite

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/git"
)

// ConflictError means that the changes cannot be combined without a person.
type ConflictError struct{ Files []string }

func (e *ConflictError) Error() string { return "conflicts in " + strings.Join(e.Files, ", ") }

// Rebase copies commits, which are a line without merges, onto another. Like git, it drops
// those whose change is there already, and keeps those that were empty from the start.
func Rebase(ctx context.Context, repo *git.Repo, commits []git.Commit, onto git.ID) (git.ID, error) {
	applied, err := repo.AlreadyApplied(ctx, onto, commits[len(commits)-1].ID)
	if err != nil {
		return "", err
	}
	tip := onto
	tipTree, err := repo.TreeOf(ctx, onto)
	if err != nil {
		return "", err
	}
	parentTree, err := repo.TreeOf(ctx, commits[0].Parents[0])
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		wasEmpty := commit.Tree == parentTree
		parentTree = commit.Tree
		if !wasEmpty && slices.Contains(applied, commit.ID) {
			continue
		}
		merged, err := clean(repo.Carry(ctx, commit.Parents[0], commit.Tree, tipTree))
		if err != nil {
			return "", err
		}
		if !wasEmpty && merged == tipTree {
			continue
		}
		tipTree = merged
		if tip, err = repo.WriteCommit(ctx, git.NewCommit{Tree: merged, Parents: []git.ID{tip}, Like: commit.ID}); err != nil {
			return "", err
		}
	}
	return tip, nil
}

// Merge makes the commit that merges other into tip.
func Merge(ctx context.Context, repo *git.Repo, tip, other git.ID, subject string) (git.ID, error) {
	merged, err := clean(repo.MergeTrees(ctx, tip, other))
	if err != nil {
		return "", err
	}
	return repo.WriteCommit(ctx, git.NewCommit{Tree: merged, Parents: []git.ID{tip, other}, Message: subject + "\n"})
}

// Squash makes one commit on base that has the files of the last of commits, and the author of the first.
func Squash(ctx context.Context, repo *git.Repo, commits []git.Commit, base git.ID, description Description) (git.ID, error) {
	return repo.WriteCommit(ctx, git.NewCommit{
		Tree: commits[len(commits)-1].Tree, Parents: []git.ID{base}, Like: commits[0].ID,
		Message: strings.TrimSpace(description.Title+"\n\n"+description.Body) + coAuthors(commits) + "\n",
	})
}

// coAuthors credits all but the first commit's author.
func coAuthors(commits []git.Commit) string {
	seen := []string{commits[0].AuthorEmail}
	trailers := ""
	for _, commit := range withoutMerges(commits) {
		if !slices.Contains(seen, commit.AuthorEmail) {
			seen = append(seen, commit.AuthorEmail)
			trailers += "\nCo-authored-by: " + commit.Author + " <" + commit.AuthorEmail + ">"
		}
	}
	if trailers == "" {
		return ""
	}
	return "\n" + trailers
}

// IsLine reports whether each commit has one parent, so that Rebase can take them.
func IsLine(commits []git.Commit) bool { return len(withoutMerges(commits)) == len(commits) }

func withoutMerges(commits []git.Commit) []git.Commit {
	return slices.DeleteFunc(slices.Clone(commits), func(c git.Commit) bool { return len(c.Parents) != 1 })
}

func clean(merged git.Merged, err error) (git.ID, error) {
	if merged.Conflicts != nil {
		return "", &ConflictError{merged.Conflicts}
	}
	return merged.Tree, err
}
