package redact

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact/internal/kept"
)

// FilterOptions is what ServeFilter needs to know and to say.
type FilterOptions struct {
	In  io.Reader
	Out io.Writer
	// Untrusted reports whether the worktree holds a stranger's code, or would with
	// ref checked out. ref may be "".
	Untrusted func(ref string) (bool, error)
	Warn      func(report.Finding)
}

// ServeFilter is git's clean and smudge filter, for as long as one git command
// runs. A file that it cannot convert passes as it is: a placeholder can be
// restored later, and a value is still met by the hook.
func ServeFilter(ctx context.Context, repo *git.Repo, cfg *config.Config, options FilterOptions) error {
	f := &gitFilter{
		ctx: ctx, repo: repo, options: options,
		objects: repo.Objects(ctx), call: git.FilterCall(),
		untrusted: map[string]bool{}, smudged: map[string]smudged{},
	}
	defer f.objects.Close()
	return git.ServeFilter(options.In, options.Out, func(request git.FilterRequest) []byte {
		if !wantsFilter(cfg) || len(request.Content) > maxKeptText {
			return request.Content
		}
		converted, err := f.convert(request)
		if err != nil {
			options.Warn(report.Finding{Rule: filterRule, Severity: report.Warning, File: request.Path, Message: err.Error()})
			return request.Content
		}
		return converted
	})
}

type gitFilter struct {
	ctx       context.Context
	repo      *git.Repo
	options   FilterOptions
	objects   *git.Objects
	call      git.Call
	untrusted map[string]bool // by ref

	// A hook may change both the store and the index while git is running.
	values               *kept.Values
	staged               map[string]git.ID
	storeFile, indexFile watchedFile

	// smudged has what this git wrote. It may read that back before its index is on disk.
	smudged map[string]smudged
}

type smudged struct {
	from []byte
	to   [sha256.Size]byte
}

func (f *gitFilter) convert(request git.FilterRequest) ([]byte, error) {
	if f.storeFile.replaced(valueStore(f.repo).Path) || f.values == nil {
		values, err := valueStore(f.repo).Load()
		if err != nil {
			return nil, err
		}
		f.values, f.staged = values, nil
		clear(f.smudged)
	}
	file, err := f.values.File(request.Path)
	if err != nil {
		return nil, err
	}
	if request.Smudge {
		return f.smudge(file, request)
	}
	return f.clean(file, request)
}

func (f *gitFilter) smudge(file *kept.File, request git.FilterRequest) ([]byte, error) {
	if wanted, err := f.mayFill(request.Ref); err != nil || !wanted {
		return request.Content, err
	}
	filled := fill(file.Fill, request.Content)
	if filled.Unsure != nil && f.losesAValue(file, request.Path, filled) {
		for _, warning := range unsureFindings(request.Path, filled.Unsure) {
			f.options.Warn(warning)
		}
	}
	f.smudged[request.Path] = smudged{request.Content, sha256.Sum256(filled.Text)}
	return filled.Text, nil
}

// losesAValue reports whether a placeholder comes as a value goes. Any other is
// most likely a teammate's, and not worth a word at every checkout.
func (f *gitFilter) losesAValue(file *kept.File, path string, filled kept.Filled) bool {
	staged, err := f.stagedVersion(path)
	if err != nil || staged == nil {
		return true
	}
	before := fill(file.Fill, staged)
	return filled.Values < before.Values && filled.Left > before.Left
}

func (f *gitFilter) mayFill(ref string) (bool, error) {
	if !f.call.WritesWorkingFiles() {
		return false, nil
	}
	if own, err := f.repo.IsOwnWorktree(f.ctx); err != nil || !own {
		return false, err
	}
	untrusted, asked := f.untrusted[ref]
	if asked {
		return !untrusted, nil
	}
	untrusted, err := f.options.Untrusted(ref)
	if err != nil {
		return false, err
	}
	f.untrusted[ref] = untrusted
	return !untrusted, nil
}

func (f *gitFilter) clean(file *kept.File, request git.FilterRequest) ([]byte, error) {
	if last, ok := f.smudged[request.Path]; ok && last.to == sha256.Sum256(request.Content) {
		return last.from, nil
	}
	staged, err := f.stagedVersion(request.Path)
	if err != nil {
		return nil, err
	}
	return hide(file, request.Content, staged), nil
}

func (f *gitFilter) stagedVersion(path string) ([]byte, error) {
	if f.indexFile.replaced(f.repo.IndexFile()) || f.staged == nil {
		staged, err := f.repo.StagedIDs(f.ctx, f.values.Paths())
		if err != nil {
			return nil, err
		}
		f.staged = staged
	}
	return readStagedBlob(f.objects, f.staged[path])
}

// watchedFile notices that a file has been replaced.
type watchedFile struct{ seen fs.FileInfo }

func (w *watchedFile) replaced(path string) bool {
	earlier := w.seen
	w.seen, _ = os.Stat(path) // one that is absent counts as replaced
	return earlier == nil || w.seen == nil || !os.SameFile(earlier, w.seen) || !earlier.ModTime().Equal(w.seen.ModTime())
}

// maxUnsure is how many of a file's placeholders are named one by one.
const maxUnsure = 5

func unsureFindings(path string, lines []int) (findings []report.Finding) {
	for _, line := range lines[:min(len(lines), maxUnsure)] {
		findings = append(findings, report.Finding{
			Rule: placeholderRule.ID, Severity: report.Warning, File: path, Line: line,
			Message: "the placeholder was left, as it is not certain which value belongs here",
			Hint:    "`devtool redact restore --aside " + path + "` lists the file's values; type the right one in, and commit",
		})
	}
	if more := len(lines) - maxUnsure; more > 0 {
		findings[maxUnsure-1].Message += fmt.Sprintf("; so were those on %s", words.Count(more, "further line"))
	}
	return findings
}
