package hooks

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/run"
)

// State says whether one hook would really run in a worktree.
type State struct {
	Hook   string `json:"hook"`
	Runs   bool   `json:"runs"`
	Detail string `json:"detail"` // how it runs, or why not
	Fix    string `json:"fix,omitempty"`
}

// Reinstall is the Fix of a hook that Install would mend.
const Reinstall = "run `devtool hooks install`"

// Status follows the road that git would take to each hook. It runs nothing.
// skipped is the hooks that the configuration switches off.
func Status(ctx context.Context, repo *git.Repo, skipped []string) ([]State, error) {
	s, err := locate(ctx, repo)
	if err != nil {
		return nil, err
	}
	binary, err := repo.Config(ctx, pathKey)
	if err != nil {
		return nil, err
	}
	var states []State
	for _, name := range Names() {
		detail, fix := s.trace(name)
		if _, notOnPath := run.LookPath("devtool"); fix == "" && binary == "" && s.shared {
			detail, fix = "the script is there, but not switched on in this clone", Reinstall
		} else if fix == "" && !executable(binary) && notOnPath != nil {
			detail, fix = "its binary is gone, so it stops every commit", Reinstall
		} else if slices.Contains(skipped, name) {
			detail, fix = "it is in hooks.skip", "take it out of that setting; `devtool config show` says where it is"
		}
		states = append(states, State{Hook: name, Runs: fix == "", Detail: detail, Fix: fix})
	}
	return states, nil
}

// trace says how a hook reaches devtool or, with a fix, why it does not.
func (s site) trace(name string) (detail, fix string) {
	path := filepath.Join(s.dir, name)
	script := contents(path)
	manager := generatedBy(script)
	switch {
	case !exists(path) && s.underHusky:
		return "husky has not been set up in this worktree", Reinstall
	case !exists(path):
		return "not installed in " + s.repo.Display(s.dir), Reinstall
	case !executable(path):
		return s.repo.Display(path) + " is not executable", Reinstall
	case hasBlock(script) && leavesEarly(script):
		return s.repo.Display(path) + " exits before devtool's part", "move devtool's block to the top of that file"
	case hasBlock(script) && (executable(filepath.Join(s.earlierDir(), name)) || !strings.HasPrefix(script, madeHeader)):
		return "after the hook that was there", ""
	case hasBlock(script):
		return "from " + s.repo.Display(path), ""
	case s.underHusky && hasBlock(contents(filepath.Join(s.husky, name))):
		return unlessOff("husky")
	case manager == "lefthook" && strings.Contains(contents(lefthookFile(s.repo.Root, "lefthook-local")), "hooks run "+name):
		return unlessOff("lefthook")
	case manager != "lefthook" && manager != "" && isChain(contents(path+".legacy")) && executable(path+".legacy"):
		return "through " + manager + ", before its hooks", ""
	case manager != "lefthook" && name == "pre-commit" && manager != "" &&
		strings.Contains(contents(filepath.Join(s.repo.Root, ".pre-commit-config.yaml")), "id: devtool-redact"):
		return "through " + manager + "'s configuration", ""
	case manager != "":
		return manager + " has replaced it", Reinstall
	}
	return s.repo.Display(path) + " does not call devtool", Reinstall
}

func leavesEarly(script string) bool {
	before, _, _, _ := splitBlock(script)
	return strings.Contains(before, "\nexit") || strings.Contains(before, "\nexec ")
}

// unlessOff knows that both managers are switched off by a variable of their name.
func unlessOff(manager string) (detail, fix string) {
	if variable := strings.ToUpper(manager); os.Getenv(variable) == "0" {
		return variable + "=0 switches it off", "unset " + variable
	}
	return "through " + manager, ""
}
