package doctor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/config"
	"devtool/internal/git"
)

// Trust says whether the team's commands are in effect. Only a person may mend that.
func Trust(cfg *config.Config) Result {
	var withheld []string
	for _, command := range cfg.Commands() {
		if !command.Trusted {
			withheld = append(withheld, command.Key)
		}
	}
	switch {
	case withheld != nil:
		return Result{
			Check: "trust", Status: Fault, Fix: "review it with `devtool trust`",
			Detail: fmt.Sprintf("%s is not trusted to set %s", config.TeamFile, strings.Join(withheld, ", ")),
		}
	case len(cfg.Commands()) == 0:
		return Result{Check: "trust", Status: OK, Detail: "the team's settings run no commands"}
	}
	return Result{Check: "trust", Status: OK, Detail: "the team's commands are trusted"}
}

// Private checks that git would commit none of files, which are given from the top of the worktree.
func Private(repo *git.Repo, files ...string) Check {
	return Check{
		Look: func(ctx context.Context) (faults []Result) {
			for _, file := range files {
				if r := exposure(ctx, repo, file); r.Status == Fault {
					faults = append(faults, r)
				}
			}
			if faults == nil {
				return []Result{{Check: "ignored", Status: OK, Detail: "git leaves out your patterns and local settings"}}
			}
			return faults
		},
		Mend: func(context.Context) error { return repo.Exclude(files...) },
	}
}

func exposure(ctx context.Context, repo *git.Repo, file string) Result {
	tracked, err := repo.IsTracked(ctx, file)
	if err != nil {
		return Failed("ignored", err)
	}
	if tracked {
		return Result{
			Check: "ignored", Status: Fault, Detail: file + " is tracked by git",
			Fix: "run `git rm --cached " + file + "`; what was pushed stays in the history",
		}
	}
	if _, err := os.Lstat(filepath.Join(repo.Root, file)); err != nil {
		return Result{}
	}
	ignored, err := repo.IsIgnored(ctx, file)
	if err != nil {
		return Failed("ignored", err)
	}
	if ignored {
		return Result{}
	}
	return Result{Check: "ignored", Status: Fault, Detail: file + " is not ignored by git", Fix: "add it to .gitignore", Fixable: true}
}
