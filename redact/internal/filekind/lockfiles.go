package filekind

import (
	"path"
	"strings"

	"devtool/redact/internal/ascii"
)

// IsLockFile reports whether a tool writes the file, to pin versions or
// checksums. Guesses and presets leave those alone; sure rules do not.
func IsLockFile(file string) bool {
	const (
		names ascii.List = " go.sum go.work.sum npm-shrinkwrap.json shrinkwrap.yaml package.resolved cartfile.resolved " +
			"cabal.project.freeze project.assets.json verification-metadata.xml maven_install.json .cargo-checksum.json " +
			"cpanfile.snapshot .pnp.cjs checksums checksums.txt checksum.txt "
		endings ascii.List = " .lock .lockb .lockfile .locked -lock.json .lock.json -lock.yaml -lock.yml .lock.yaml .lock.hcl " +
			".md5 .sha1 .sha224 .sha256 .sha384 .sha512 .sha256sum .sha512sum .md5sum .sfv _checksums.txt -checksums.txt "
		digests ascii.List = " sha md5 b2 "
	)
	name := strings.ToLower(path.Base(file))
	switch {
	case names.Has(name), endings.Ends(name):
		return true
	case path.Base(file) == "Manifest.toml": // Julia's
		return true
	case strings.HasPrefix(name, "pylock."):
		return path.Ext(name) == ".toml"
	}
	return digests.Starts(name) && strings.HasSuffix(strings.TrimSuffix(name, ".txt"), "sums")
}
