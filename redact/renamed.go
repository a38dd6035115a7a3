package redact

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"slices"

	"devtool/redact/internal/kept"
)

// formerName is a kept file that a file with no values of its own may have been.
type formerName struct {
	path   string
	file   *kept.File
	filled []byte // the new file with these values
	// held means that the working file has these very values, so no other can be meant.
	held bool
}

// formerNames picks, among paths that are gone, those whose values fit a file's
// content. The likeliest comes first.
func (k *keeper) formerNames(path string, data []byte, gone []string) (fitting []formerName, err error) {
	for _, old := range gone {
		file, err := k.values.File(old)
		if err != nil {
			return nil, err
		}
		if len(file.Slots) == 0 {
			continue
		}
		filled := fill(file.Fill, data)
		name := formerName{old, file, filled.Text, !bytes.Equal(hide(file, data, nil), data)}
		if name.held || filled.Values > 0 {
			fitting = append(fitting, name)
		}
	}
	if slices.ContainsFunc(fitting, func(name formerName) bool { return name.held }) {
		fitting = slices.DeleteFunc(fitting, func(name formerName) bool { return !name.held })
	}
	slices.SortStableFunc(fitting, func(a, b formerName) int { return cmp.Compare(sharedEnd(b.path, path), sharedEnd(a.path, path)) })
	return fitting, nil
}

// hasRival reports whether other values would do as well. Redacted, two files
// are often the same, and then git itself cannot tell which one went where.
func (name formerName) hasRival(path string, fitting []formerName) bool {
	return slices.ContainsFunc(fitting, func(other formerName) bool {
		return !bytes.Equal(other.filled, name.filled) && sharedEnd(other.path, path) >= sharedEnd(name.path, path)
	})
}

func sharedEnd(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// nearestNames are those that share the longest end with path.
func nearestNames(path string, names []string) (nearest []string) {
	longest := 0
	for _, name := range names {
		switch shared := sharedEnd(name, path); {
		case shared > longest:
			longest, nearest = shared, append(nearest[:0], name)
		case shared == longest:
			nearest = append(nearest, name)
		}
	}
	return nearest
}

// followRename gives a file that a commit adds the values of the one that it was.
func (k *keeper) followRename(path string, data []byte, removed []string) error {
	// No other name could beat or rival the nearest ones, if one of those is held. That spares trying every pair of a renamed folder.
	fitting, err := k.formerNames(path, data, nearestNames(path, removed))
	if err == nil && (len(fitting) == 0 || !fitting[0].held) {
		fitting, err = k.formerNames(path, data, removed)
	}
	if err != nil || len(fitting) == 0 || fitting[0].hasRival(path, fitting) {
		return err
	}
	return k.inherit(path, fitting[0])
}

// inherit joins a renamed file to its old name, which other branches still have.
func (k *keeper) inherit(path string, from formerName) error {
	file, err := k.file(path)
	if err != nil || file.Lineage != "" && file.Lineage == from.file.Lineage {
		return err
	}
	if from.file.Lineage == "" {
		from.file.Lineage = rand.Text()
	}
	// Another file may have had this name. Its values stay, behind the new ones.
	file.Slots = append(file.Slots, from.file.Clone().Slots...)
	file.Lineage = from.file.Lineage
	file.AddDigests(from.file.Digests)
	if k.lineages != nil {
		k.lineages[file.Lineage] = append(k.lineages[file.Lineage], from.path, path)
	}
	return nil
}

// share gives a file's other names all that it has learned, so that a merge or
// a branch from before a rename has the same values. A name that stands beside
// another of them is a file of its own by now, and is given nothing.
func (k *keeper) share(path string, file *kept.File) (standsApart bool, err error) {
	if file.Lineage == "" {
		return false, nil
	}
	relatives, err := k.namesOf(file.Lineage)
	if err != nil {
		return false, err
	}
	standsApart, err = k.standsApart(path, relatives)
	if err != nil || standsApart {
		return standsApart, err
	}
	for _, relative := range relatives {
		other, err := k.file(relative)
		if err != nil {
			return false, err
		}
		if other != file {
			*other = *file.Clone()
		}
	}
	return false, nil
}

// namesOf lists the paths that have a lineage now.
func (k *keeper) namesOf(lineage string) (names []string, err error) {
	if k.lineages == nil {
		if k.lineages, err = k.values.Lineages(); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(k.lineages[lineage]))) {
		file, err := k.values.File(name)
		if err != nil {
			return nil, err
		}
		if file.Lineage == lineage {
			names = append(names, name)
		}
	}
	return names, nil
}

// standsApart reports whether the index has a file under this name and under another of its names.
func (k *keeper) standsApart(path string, relatives []string) (apart bool, err error) {
	if k.staged == nil {
		if k.staged, err = stagedBlobs(k.ctx, k.repo); err != nil {
			return false, err
		}
	}
	isOtherStaged := func(relative string) bool { return relative != path && k.staged[relative] != "" }
	return k.staged[path] != "" && slices.ContainsFunc(relatives, isOtherStaged), nil
}

// shareValues is share after a change to the values. A file that stands apart
// leaves its lineage then, so that a later share cannot undo the change.
func (k *keeper) shareValues(path string, file *kept.File) error {
	standsApart, err := k.share(path, file)
	if standsApart {
		file.Lineage = ""
	}
	return err
}
