package redact

import (
	"os"
	"path/filepath"

	"devtool/internal/git"
	"devtool/internal/store"
)

// setAside writes each whole original next to its file. A file without one gets
// a list of its values, if it was named or has a placeholder that is not certain.
func (job *restoration) setAside(named bool) error {
	hasOriginal := map[string]bool{}
	for _, saved := range job.originals {
		hasOriginal[saved.Path] = true
		err := job.writeBeside(saved.Path, saved.Original)
		if err == nil {
			err = saved.Forget()
		}
		if err != nil {
			job.fail(saved.Path, err)
		}
	}
	values, err := valueStore(job.repo).Load()
	if err != nil {
		return err
	}
	for _, path := range values.Paths() {
		if hasOriginal[path] || !job.within(path) {
			continue
		}
		file, err := values.File(path)
		if err != nil {
			return err
		}
		data, err := readWorkingFile(job.repo, path)
		if err == nil && (named || complete(file, data).Unsure != nil) {
			err = job.writeBeside(path, file.Listing())
		}
		if err != nil {
			job.fail(path, err)
		}
	}
	return nil
}

func (job *restoration) writeBeside(path string, data []byte) error {
	name := filepath.Join(job.root, path) + ".original"
	if path == messagePath {
		name = filepath.Join(job.repo.GitDir, filepath.Base(name))
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	for exists(name) {
		name += "~"
	}
	if err := store.WriteFile(name, data, 0o600); err != nil {
		return err
	}
	job.Written = append(job.Written, job.display(name))
	return nil
}

func isOnDisk(repo *git.Repo, path string) bool { return exists(filepath.Join(repo.Root, path)) }

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
