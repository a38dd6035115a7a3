// Package snapshottest stands in for a commit in table tests.
package snapshottest

import (
	"maps"
	"slices"
)

// Map is snapshot.Files in memory.
type Map map[string]string

// Paths implements snapshot.Files.
func (m Map) Paths() []string { return slices.Sorted(maps.Keys(m)) }

// Has implements snapshot.Files.
func (m Map) Has(name string) bool { return m[name] != "" }

// Read implements snapshot.Files.
func (m Map) Read(name string) ([]byte, error) { return []byte(m[name]), nil }
