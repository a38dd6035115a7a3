package release

import (
	"slices"
)

// maxNamed is how many files a message names before it counts the rest.
const maxNamed = 3

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
