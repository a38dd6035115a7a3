package app

import (
	"context"
	"errors"
	"fmt"

	"devtool/hooks"
	"devtool/internal/doctor"
	"devtool/internal/git"
	"devtool/internal/run"
	"devtool/internal/words"
)

// A submodule has hooks of its own, so the superproject's do not see its commits.

const submodulesCheckName = "submodules"

// submoduleFault is a checked-out submodule in which a hook would not run.
type submoduleFault struct {
	repo   *git.Repo
	result doctor.Result
}

// submoduleFaults looks at every checked-out submodule, and also says how many there are.
func submoduleFaults(ctx context.Context, repo *git.Repo) (faults []submoduleFault, total int, err error) {
	submodules, err := repo.CheckedOutSubmodules(ctx)
	for _, submodule := range submodules {
		result := submoduleResult(ctx, submodule, repo.Display(submodule.Root))
		if result.Status == doctor.Fault {
			faults = append(faults, submoduleFault{submodule, result})
		}
	}
	return faults, len(submodules), err
}

// submoduleResult gives the first reason why a hook would not run in the submodule at path.
func submoduleResult(ctx context.Context, submodule *git.Repo, path string) doctor.Result {
	_, idle, err := firstIdleHook(ctx, submodule)
	if err != nil {
		return doctor.Failed(submodulesCheckName, fmt.Errorf("cannot check the submodule %s: %w", path, err))
	}
	if idle == nil {
		return doctor.Result{Check: submodulesCheckName, Status: doctor.OK}
	}
	result := doctor.Result{
		Check: submodulesCheckName, Status: doctor.Fault, Fix: idle.Fix,
		Detail: fmt.Sprintf("the submodule %s is not guarded (%s: %s)", path, idle.Hook, idle.Detail),
	}
	if idle.Fix == hooks.Reinstall {
		result.Fix = "run `devtool hooks install -C " + run.Quote(path) + "`"
		result.Fixable = true
	}
	return result
}

func (a *App) submodulesCheck(repo *git.Repo) doctor.Check {
	var faults []submoduleFault
	look := func(ctx context.Context) (results []doctor.Result) {
		var total int
		var err error
		if faults, total, err = submoduleFaults(ctx, repo); err != nil {
			return []doctor.Result{doctor.Failed(submodulesCheckName, err)}
		}
		for _, fault := range faults {
			results = append(results, fault.result)
		}
		if total > 0 && len(faults) == 0 {
			detail := "the hooks run in " + words.Count(total, "submodule")
			return []doctor.Result{{Check: submodulesCheckName, Status: doctor.OK, Detail: detail}}
		}
		return results
	}
	mend := func(ctx context.Context) (err error) {
		for _, fault := range faults {
			if fault.result.Fixable {
				err = errors.Join(err, a.mendHooks(ctx, fault.repo))
			}
		}
		return err
	}
	return doctor.Check{Look: look, Mend: mend}
}
