package redact

import (
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
)

// findRenamed gives each of some working files the values that it had under an earlier name.
func (job *restoration) findRenamed(candidates []string) error {
	values, err := valueStore(job.repo).Load()
	if err != nil {
		return err
	}
	gone := slices.DeleteFunc(values.Paths(), func(path string) bool { return path == messagePath || isOnDisk(job.repo, path) })
	if len(gone) == 0 {
		return nil
	}
	unknown := slices.DeleteFunc(candidates, values.Has)
	_, err = job.keep(job.repo, func(k *keeper) error {
		for _, path := range unknown {
			if err := job.traceRename(k, path, gone); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

func (job *restoration) traceRename(k *keeper, path string, gone []string) error {
	data, err := readWorkingFile(job.repo, path)
	if err != nil {
		return err
	}
	fitting, err := k.formerNames(path, data, gone)
	if err != nil {
		return err
	}
	former, found, err := job.confirmedByGit(path, fitting)
	if err != nil || !found {
		return err
	}
	// Among files that are alike git pairs any two, so their names have the last word.
	if closest := fitting[0]; former.hasRival(path, fitting) {
		removed, err := job.repo.EverHad(job.ctx, closest.path)
		if err != nil {
			return err
		}
		if removed {
			former = closest
		}
	}
	if former.hasRival(path, fitting) {
		job.Left = append(job.Left, report.Finding{
			Rule: placeholderRule.ID, Severity: report.Warning, File: path,
			Message: "it is not certain which of several files it was renamed from",
			Hint:    "`devtool redact restore --aside " + former.path + "` lists the values of one of them",
		})
		return nil
	}
	return k.inherit(path, former)
}

// confirmedByGit picks the name that the history has for the file or, if the
// file is not committed yet, one that HEAD still has.
func (job *restoration) confirmedByGit(path string, fitting []formerName) (former formerName, found bool, err error) {
	if len(fitting) == 0 {
		return former, false, nil
	}
	inHead := func(path string) (git.ID, error) { return job.repo.Lookup(job.ctx, "HEAD:"+path) }
	committed, err := inHead(path)
	if err != nil {
		return former, false, err
	}
	if committed == "" {
		for _, name := range fitting {
			if id, err := inHead(name.path); err != nil || id != "" {
				return name, id != "", err
			}
		}
		return former, false, nil
	}
	history, err := job.repo.EarlierNames(job.ctx, path)
	for _, earlier := range history {
		if i := slices.IndexFunc(fitting, func(name formerName) bool { return name.path == earlier }); i >= 0 {
			return fitting[i], true, err
		}
	}
	return former, false, err
}
