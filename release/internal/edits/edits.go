// Package edits tells whether one diff makes every edit of another, though the
// two may start from different commits.
package edits

import (
	"slices"
	"strings"
	"sync"
)

// Set is a diff, by path.
type Set map[string]File

// File is what a diff does to one file.
type File struct {
	blob    string // the id of what it leaves
	deleted bool
	runs    func() ([]string, error)
}

// New describes a file's edit. patch gives its unified diff, and is called at most once.
func New(blob string, deleted bool, patch func() (string, error)) File {
	return File{blob, deleted, sync.OnceValues(func() ([]string, error) {
		text, err := patch()
		return runsOf(text), err
	})}
}

// MayNest reports, from the other diff's paths alone, whether Nested could be true.
// Those paths leave out the old name of a renamed file.
func (s Set) MayNest(paths []string) bool {
	shared := 0
	for _, path := range paths {
		if _, ok := s[path]; ok {
			shared++
		}
	}
	if shared == 0 || shared == len(paths) {
		return shared > 0
	}
	for path, file := range s {
		if !file.deleted && !slices.Contains(paths, path) {
			return false
		}
	}
	return true
}

// Nested reports whether either diff makes every edit of the other.
func Nested(a, b Set) (bool, error) {
	within, err := a.within(b)
	if err != nil || within {
		return within, err
	}
	return b.within(a)
}

func (s Set) within(other Set) (bool, error) {
	for path, file := range s {
		counterpart, ok := other[path]
		if !ok {
			return false, nil
		}
		within, err := file.within(counterpart)
		if err != nil || !within {
			return false, err
		}
	}
	return len(s) > 0, nil
}

func (f File) within(other File) (bool, error) {
	if f.deleted || other.deleted {
		return f.deleted == other.deleted, nil
	}
	if f.blob != "" && f.blob == other.blob {
		return true, nil
	}
	runs, err := f.runs()
	if err != nil {
		return false, err
	}
	others, err := other.runs()
	missing := func(run string) bool { return !slices.Contains(others, run) }
	return len(runs) > 0 && !slices.ContainsFunc(runs, missing), err
}

// runsOf gives each stretch of changed lines, with the unchanged line on either
// side. Line numbers would differ, and with no neighbours every added "}" is the same.
func runsOf(patch string) (runs []string) {
	var run []string
	neighbour, inHunk := "", false
	endRun := func(next string) {
		if run != nil {
			runs = append(runs, neighbour+"\n"+strings.Join(run, "\n")+"\n"+next)
		}
		run, neighbour = nil, next
	}
	for line := range strings.Lines(patch) {
		kind, line := line[0], strings.TrimRight(line, " \t\r\n")
		switch {
		case kind == '@':
			endRun("")
			inHunk = true
		case !inHunk, kind == '\\': // a file's header, or "\ No newline at end of file"
		case kind == '+' || kind == '-':
			run = append(run, line)
		default:
			endRun(line)
		}
	}
	endRun("")
	return runs
}
