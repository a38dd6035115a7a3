// Package setup knows how a fresh checkout becomes a working one: which
// ignored files it needs, how it installs and builds, and when another
// worktree's node_modules will do.
package setup

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/worktree/internal/manifest"
)

// Toolchain is how one ecosystem installs and builds.
type Toolchain struct {
	Name           string
	Install, Build []string // either may be nil
	Product        string   // the folder that Install leaves, where it is always the same

	// Lock is the lock file that was found, and Digest a hash of it.
	Lock, Digest string

	family string // one toolchain of each is used
	locks  []string
	pkg    manifest.Package
}

const (
	node    = "node"
	modules = "node_modules"
)

// toolchains are in order of preference within a family: a package-lock.json
// beside another lock file is usually an accident.
func toolchains() []Toolchain {
	words := strings.Fields
	return []Toolchain{
		{Name: "pnpm", family: node, locks: words("pnpm-lock.yaml"), Install: words("pnpm install --frozen-lockfile")},
		{Name: "yarn", family: node, locks: words("yarn.lock"), Install: words("yarn install --frozen-lockfile")},
		{Name: "bun", family: node, locks: words("bun.lock bun.lockb"), Install: words("bun install --frozen-lockfile")},
		{Name: "npm", family: node, locks: words("npm-shrinkwrap.json package-lock.json"), Install: words("npm ci")},
		// Without -o, a lone main package would leave its binary in the checkout.
		{
			Name: "go", family: "go", locks: words("go.sum go.mod"),
			Install: words("go mod download"), Build: []string{"go", "build", "-o", os.DevNull, "./..."},
		},
		{
			Name: "cargo", family: "rust", locks: words("Cargo.lock"),
			Install: words("cargo fetch --locked"), Build: words("cargo build --locked"),
		},
		{Name: "uv", family: "python", locks: words("uv.lock"), Install: words("uv sync --frozen")},
		{Name: "poetry", family: "python", locks: words("poetry.lock"), Install: words("poetry install --no-interaction")},
	}
}

// Detect finds the toolchains of the checkout at root by their lock files.
func Detect(root string) ([]Toolchain, error) {
	var found []Toolchain
	for _, t := range toolchains() {
		i := slices.IndexFunc(t.locks, func(name string) bool { return isFile(filepath.Join(root, name)) })
		if i < 0 {
			continue
		}
		lock, err := os.ReadFile(filepath.Join(root, t.locks[i]))
		if err != nil {
			return nil, err
		}
		t.Lock = t.locks[i]
		t.Digest = Digest(string(lock))
		if t.family == node {
			if err := t.fitToPackage(root, lock); err != nil {
				return nil, err
			}
		}
		rival := slices.IndexFunc(found, func(other Toolchain) bool { return other.family == t.family })
		if rival < 0 {
			found = append(found, t)
		} else if strings.HasPrefix(t.pkg.PackageManager, t.Name+"@") {
			found[rival] = t
		}
	}
	return found, nil
}

func (t *Toolchain) fitToPackage(root string, lock []byte) (err error) {
	if t.pkg, err = manifest.Read(root); err != nil {
		return err
	}
	t.Product = modules
	if t.Name == "yarn" && bytes.Contains(lock, []byte("\n__metadata:")) { // Yarn 2 and later
		t.Install = []string{"yarn", "install", "--immutable"}
	}
	// "compile" is what VS Code's extension template calls it.
	if script := t.pkg.Script("build", "compile"); script != "" {
		t.Build = []string{t.Name, "run", script}
	}
	return nil
}

// Digest is a short hash of parts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isFolder is false for a symlink to one.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
