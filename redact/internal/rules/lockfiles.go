package rules

import (
	"path"
	"strings"
)

// IsLockFile reports whether a tool writes the file, to pin versions or
// checksums. Guesses and presets leave those alone; sure rules do not.
func IsLockFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch name {
	case "go.sum", "go.work.sum", "npm-shrinkwrap.json", "shrinkwrap.yaml", "package.resolved", "cartfile.resolved",
		"cabal.project.freeze", "project.assets.json", "verification-metadata.xml", "maven_install.json",
		".cargo-checksum.json", "cpanfile.snapshot", ".pnp.cjs", "checksums", "checksums.txt", "checksum.txt":
		return true
	case "manifest.toml":
		return path.Base(file) == "Manifest.toml" // Julia's
	}
	for _, suffix := range [...]string{
		".lock", ".lockb", ".lockfile", ".locked", "-lock.json", ".lock.json", "-lock.yaml", "-lock.yml", ".lock.yaml", ".lock.hcl",
		".md5", ".sha1", ".sha224", ".sha256", ".sha384", ".sha512", ".sha256sum", ".sha512sum", ".md5sum", ".sfv", "_checksums.txt", "-checksums.txt",
	} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	sums := strings.TrimSuffix(name, ".txt")
	return strings.HasPrefix(name, "pylock.") && strings.HasSuffix(name, ".toml") ||
		strings.HasSuffix(sums, "sums") && (strings.HasPrefix(sums, "sha") || sums == "md5sums" || sums == "b2sums")
}
