package setup

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"time"
)

// lockLag is how long after node_modules an installer may write its lock file.
const lockLag = 5 * time.Second

// CanClone reports whether root could take node_modules from elsewhere.
func (t Toolchain) CanClone(root string) bool {
	return t.family == node && !exists(filepath.Join(root, modules))
}

// InstalledIn reports whether the worktree at source has the same lock file,
// and a node_modules that was installed from it. The first does not imply the
// second: people pull and do not install. seen means that we saw an install of
// this lock file finish there.
func (t Toolchain) InstalledIn(source string, seen bool) bool {
	lock, err := os.ReadFile(filepath.Join(source, t.Lock))
	switch {
	case err != nil || Digest(string(lock)) != t.Digest || !isFolder(filepath.Join(source, modules)):
		return false
	case t.Name == "npm":
		return npmInstalled(source, lock, seen)
	case exists(filepath.Join(source, ".pnp.cjs")): // Yarn keeps only caches in node_modules then
		return false
	}
	if used, err := os.ReadFile(filepath.Join(source, modules, ".pnpm", "lock.yaml")); err == nil {
		return bytes.Equal(used, lock)
	}
	// The others leave no copy of the lock file, so go by when they last wrote.
	for _, stamp := range []string{".yarn-state.yml", ".yarn-integrity", "."} {
		if installed, err := os.Stat(filepath.Join(source, modules, stamp)); err == nil {
			locked, err := os.Stat(filepath.Join(source, t.Lock))
			return err == nil && locked.ModTime().Sub(installed.ModTime()) < lockLag
		}
	}
	return false
}

type npmLock struct {
	Packages map[string]npmPackage `json:"packages"`
}

type npmPackage struct {
	Version     string `json:"version"`
	Integrity   string `json:"integrity"`
	Link        bool   `json:"link"`
	Optional    bool   `json:"optional"`
	DevOptional bool   `json:"devOptional"`
}

func (p npmPackage) satisfies(want npmPackage) bool {
	sameContent := want.Integrity == "" || p.Integrity == want.Integrity
	return p.Version == want.Version && p.Link == want.Link && sameContent
}

// npmInstalled compares the lock file with npm's own note of what it installed.
func npmInstalled(source string, lock []byte, seen bool) bool {
	var wanted, installed npmLock
	note, err := os.ReadFile(filepath.Join(source, modules, ".package-lock.json"))
	if err != nil && seen { // npm 6 writes none
		return true
	}
	if json.Unmarshal(lock, &wanted) != nil || err == nil && json.Unmarshal(note, &installed) != nil {
		return false
	}
	for path, have := range installed.Packages {
		want, ok := wanted.Packages[path]
		if wanted.Packages != nil && (!ok || !have.satisfies(want)) { // the first format lists no packages
			return false
		}
	}
	for path, want := range wanted.Packages {
		if path == "" || want.Optional || want.DevOptional {
			continue
		}
		// npm writes the note last, so without it the install may be half done.
		if _, noted := installed.Packages[path]; !noted || !exists(filepath.Join(source, path)) {
			return false
		}
	}
	return true
}
