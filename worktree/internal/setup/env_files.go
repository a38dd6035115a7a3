package setup

import (
	"os"
	"path"
	"path/filepath"
)

const (
	envNames = ".env .env.* .envrc .dev.vars"
	// envDepth reaches apps/web/.env without walking a whole large checkout.
	envDepth = 2
)

// MissingEnvFiles lists the files of environment variables that the checkout at source has and that at target lacks.
func MissingEnvFiles(source, target string) []string {
	return missingEnvFiles(source, target, ".", envDepth)
}

func missingEnvFiles(source, target, dir string, depth int) (missing []string) {
	entries, _ := os.ReadDir(filepath.Join(source, dir)) // what cannot be read earns no hint
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.IsDir():
			if depth > 0 && isSharedFolder(source, target, name) {
				missing = append(missing, missingEnvFiles(source, target, name, depth-1)...)
			}
		case entry.Name()[0] == '.' && isNamed(name, envNames) && !exists(filepath.Join(target, name)):
			missing = append(missing, name)
		}
	}
	return missing
}

// isSharedFolder reports whether both checkouts have the folder, as a part of the project itself.
func isSharedFolder(source, target, name string) bool {
	original := filepath.Join(source, name)
	return isFolder(filepath.Join(target, name)) && !IsDependencies(original) && !exists(filepath.Join(original, ".git"))
}
