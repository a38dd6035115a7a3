package manifest

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"devtool/release/internal/snapshot"
)

// tomlFile holds a document's versions under their tables' dotted names, in
// order, since the decoder does not tell lines.
type tomlFile struct{ versions map[string][]Stated }

func readTOML[T any](files snapshot.Files, name string, into *T) (tomlFile, error) {
	f := tomlFile{map[string][]Stated{}}
	text, err := files.Read(name)
	if err != nil {
		return f, err
	}
	if err := toml.Unmarshal(text, into); err != nil {
		return f, unreadable(name, err)
	}
	var parser unstable.Parser
	parser.Reset(text)
	table := ""
	line, counted := 1, 0 // the line at the offset up to which lines are counted
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			table = dottedKey(node)
			continue
		}
		owner, isVersion := strings.CutSuffix(table+dottedKey(node), ".version")
		if !isVersion || node.Value().Kind != unstable.String {
			continue
		}
		offset := int(node.Value().Raw.Offset)
		line += bytes.Count(text[counted:offset], []byte("\n"))
		counted = offset
		owner = strings.TrimPrefix(owner, ".")
		f.versions[owner] = append(f.versions[owner], Stated{string(node.Value().Data), name, line})
	}
	return f, nil
}

// dottedKey puts a dot before each part of a node's key.
func dottedKey(node *unstable.Node) (key string) {
	for parts := node.Key(); parts.Next(); {
		key += "." + string(parts.Node().Data)
	}
	return key
}

// version is that of the first of the tables to have one.
func (f tomlFile) version(tables ...string) (stated Stated) {
	for _, table := range tables {
		stated = cmp.Or(stated, cmp.Or(f.versions[table]...))
	}
	return stated
}

// addLocked gives each package what a lock file of [[package]] tables says of
// it. local tells the project's own entries by their source.
func addLocked(files snapshot.Files, name string, packages []Package, local func(source any) bool) error {
	if !files.Has(name) {
		return nil
	}
	var lock struct {
		Package []struct {
			Name, Version string
			Source        any // a string for Cargo, a table for uv
		}
	}
	file, err := readTOML(files, name, &lock)
	normal := strings.NewReplacer("_", "-", ".", "-")
	places := file.versions["package"]
	for _, entry := range lock.Package {
		if entry.Version == "" || len(places) == 0 {
			continue
		}
		for i, p := range packages {
			if local(entry.Source) && strings.EqualFold(normal.Replace(p.Name), normal.Replace(entry.Name)) {
				packages[i].Locked = append(packages[i].Locked, places[0])
			}
		}
		places = places[1:]
	}
	return err
}

// workspace is how Cargo and uv list members.
type workspace struct{ Members, Exclude []string }

func (w workspace) files(files snapshot.Files, root string) []string {
	globs := w.Members
	for _, glob := range w.Exclude {
		globs = append(globs, "!"+glob)
	}
	return memberFiles(files, path.Dir(root), path.Base(root), globs)
}
