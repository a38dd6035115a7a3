package redact

import (
	"slices"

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
			if err := job.ctx.Err(); err != nil {
				return err
			}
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
	trace := renameTrace{k, path, data, gone}
	// The nearest names settle most files, which spares trying every pair of a renamed folder.
	former, fitting, err := trace.among(nearestNames(path, gone))
	if err == nil && fitting == nil {
		former, fitting, err = trace.among(gone)
	}
	if err != nil || fitting == nil {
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

// renameTrace is the search for the name that one working file had.
type renameTrace struct {
	*keeper
	path string
	data []byte
	gone []string // in order
}

// among gives the name that git confirms, with all that fit as well, or no names at all.
// That is the one which the history has or, for a file that is not committed yet, one that HEAD still has.
func (t renameTrace) among(names []string) (former formerName, fitting []formerName, err error) {
	fitting, err = t.formerNames(t.path, t.data, names)
	if err != nil || len(fitting) == 0 {
		return former, nil, err
	}
	committed, err := t.isInHead(t.path)
	if err != nil {
		return former, nil, err
	}
	if committed {
		return t.inHistory(names)
	}
	for _, name := range fitting {
		if stillThere, err := t.isInHead(name.path); err != nil || stillThere {
			return name, fitting, err
		}
	}
	return former, nil, nil
}

// inHistory also tries the history's own name for the file, where names lacks it.
func (t renameTrace) inHistory(names []string) (formerName, []formerName, error) {
	for earlier, err := range t.repo.EarlierNames(t.ctx, t.path) {
		if err != nil {
			return formerName{}, nil, err
		}
		if _, hasValues := slices.BinarySearch(t.gone, earlier); !hasValues {
			continue
		}
		if !slices.Contains(names, earlier) {
			names = append(slices.Clip(names), earlier)
		}
		fitting, err := t.formerNames(t.path, t.data, names)
		if err != nil {
			return formerName{}, nil, err
		}
		confirmed := slices.IndexFunc(fitting, func(name formerName) bool { return name.path == earlier })
		if confirmed >= 0 {
			return fitting[confirmed], fitting, nil
		}
	}
	return formerName{}, nil, nil
}

func (t renameTrace) isInHead(path string) (bool, error) {
	id, err := t.repo.Lookup(t.ctx, "HEAD:"+path)
	return id != "", err
}
