package config

import (
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome reads a setting's leading "~" as a shell would. Without a home it gives "".
func ExpandHome(path string) string {
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, path[1:])
}
