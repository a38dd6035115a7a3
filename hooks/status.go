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
	if err := s.requireFolder(); err != nil && !s.guardedGlobally(ctx, prePush) {
		return nil, err
	}
	installed, err := readBinaries(ctx, repo)
	if err != nil {
		return nil, err
	}
	var states []State
	for _, name := range Names() {
		detail, fix := s.diagnose(ctx, name, installed)
		if slices.Contains(skipped, name) {
			detail, fix = "it is in hooks.skip", "take it out of that setting; `devtool config show` says where it is"
		}
		states = append(states, State{Hook: name, Runs: fix == "", Detail: detail, Fix: fix})
	}
	return states, nil
}

// binaries are the programs that the hooks were installed to run. Each is ""
// where that kind of install was not made.
type binaries struct{ local, global string }

func readBinaries(ctx context.Context, repo *git.Repo) (installed binaries, err error) {
	if installed.local, err = repo.Config(ctx, pathKey); err != nil {
		return installed, err
	}
	installed.global, err = repo.Config(ctx, globalBinaryKey)
	return installed, err
}

// diagnose says how a hook reaches devtool or, with a fix, why it does not. The
// global hooks stand back for a repository's own call to devtool, so that comes first.
func (s hookFolder) diagnose(ctx context.Context, name string, installed binaries) (detail, fix string) {
	if s.globalDir != "" {
		fault := globalScriptFault(s.globalDir, name)
		if fault != "" {
			return fault, reinstallGlobal
		}
	}
	detail, fix = s.trace(name)
	if fix == "" && installed.local == "" && s.shared {
		detail, fix = "the script is there, but not switched on in this clone", Reinstall
	}
	switch {
	case fix == "":
		return unlessGone(installed.local, detail, Reinstall)
	case s.globalDir != "":
		return unlessGone(installed.global, s.globalDetail(name), reinstallGlobal)
	case installed.global == "":
		return detail, fix
	case !s.configHookRuns(ctx, name):
		return detail + ", and core.hooksPath does not lead to the global hooks", fix
	}
	globalDir, err := globalHooksDir(ctx)
	if err != nil {
		return err.Error(), reinstallGlobal
	}
	fault := globalScriptFault(globalDir, configScriptName(name))
	if fault != "" {
		return fault, reinstallGlobal
	}
	return unlessGone(installed.global, "from git's global configuration, before this repository's hooks", reinstallGlobal)
}

func (s hookFolder) globalDetail(name string) string {
	if executable(filepath.Join(s.dir, name)) {
		return "from the global hooks, with " + s.repo.Display(filepath.Join(s.dir, name))
	}
	return "from the global hooks"
}

// unlessGone gives how a hook runs, unless the script would find neither binary nor a devtool on PATH.
func unlessGone(binary, how, reinstall string) (detail, fix string) {
	if _, err := run.LookPath("devtool"); err != nil && !executable(binary) {
		return "its binary is gone, so it stops every commit", reinstall
	}
	return how, ""
}

// trace is diagnose for the repository's own scripts alone.
func (s hookFolder) trace(name string) (detail, fix string) {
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
	case name == prePush && s.uploadsBeforeCheck(script):
		return "after git-lfs has uploaded; `devtool hooks install` puts the check first", ""
	case hasBlock(script) && (executable(filepath.Join(s.earlierDir(), name)) || !strings.HasPrefix(script, madeHeader)):
		return orderOf(name, script) + " the hook that was there", ""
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

// orderOf says whether a script runs devtool "before" or "after" the other hook.
func orderOf(name, script string) string {
	_, afterDevtool, _ := strings.Cut(script, "hooks run "+name)
	if strings.Contains(afterDevtool, chainedVariable) || strings.Contains(afterDevtool, "DEVTOOL_RERUN=1") {
		return "before"
	}
	return "after"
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
