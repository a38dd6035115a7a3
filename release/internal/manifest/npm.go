package manifest

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"devtool/release/internal/snapshot"
)

// jsonFile is a document that can say on which line a value is.
type jsonFile struct {
	name string
	text []byte
	root hujson.Value
}

func readJSON[T any](files snapshot.Files, name string, into *T) (f jsonFile, err error) {
	f.name = name
	if f.text, err = files.Read(name); err != nil {
		return f, err
	}
	// encoding/json goes first, as it limits the nesting.
	if err = json.Unmarshal(f.text, into); err == nil {
		f.root, err = hujson.Parse(f.text)
	}
	if err != nil {
		return f, unreadable(name, err)
	}
	return f, nil
}

// stated gives the string under the keys, or none.
func (f jsonFile) stated(keys ...string) []Stated {
	pointer := ""
	for _, key := range keys {
		pointer += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(key)
	}
	if value := f.root.Find(pointer); value != nil {
		if literal, ok := value.Value.(hujson.Literal); ok {
			return []Stated{{literal.String(), f.name, 1 + bytes.Count(f.text[:value.StartOffset], []byte("\n"))}}
		}
	}
	return nil
}

// Node is what a package.json says, besides its version.
type Node struct {
	Name            string
	Private         json.RawMessage // true, or "true"
	Workspaces      json.RawMessage // a list, or Yarn's {"packages": list}
	Dependencies    map[string]string
	DevDependencies map[string]string
}

// ReadNode reads the package.json in dir.
func ReadNode(files snapshot.Files, dir string) (node Node, err error) {
	_, err = readJSON(files, path.Join(dir, "package.json"), &node)
	return node, err
}

// Members lists the package.json files of the workspace whose root this is.
func (n Node) Members(files snapshot.Files, dir string) ([]string, error) {
	var workspace struct{ Packages []string }
	if json.Unmarshal(n.Workspaces, &workspace.Packages) != nil {
		_ = json.Unmarshal(n.Workspaces, &workspace) // else there is none
	}
	if name := path.Join(dir, "pnpm-workspace.yaml"); files.Has(name) {
		text, err := files.Read(name)
		if err == nil {
			err = yaml.Unmarshal(text, &workspace)
		}
		if err != nil {
			return nil, unreadable(name, err)
		}
	}
	return memberFiles(files, dir, "package.json", workspace.Packages), nil
}

// NodeLocks are the names of npm's lock files.
var NodeLocks = []string{"package-lock.json", "npm-shrinkwrap.json"}

func readNPM(files snapshot.Files, dir string) ([]Package, error) {
	if !files.Has(path.Join(dir, "package.json")) {
		return nil, nil
	}
	root, node, err := readNPMPackage(files, path.Join(dir, "package.json"))
	if err != nil {
		return nil, err
	}
	members, err := node.Members(files, dir)
	if err != nil {
		return nil, err
	}
	packages := []Package{root}
	for _, name := range members {
		member, _, err := readNPMPackage(files, name)
		if err != nil {
			return nil, err
		}
		member.Member = true
		packages = append(packages, member)
	}
	for _, name := range NodeLocks {
		name := path.Join(dir, name)
		if !files.Has(name) {
			continue
		}
		lock, err := readJSON(files, name, &struct{}{})
		if err != nil {
			return nil, err
		}
		packages[0].Locked = append(packages[0].Locked, lock.stated("version")...)
		for i, p := range packages {
			key := strings.TrimPrefix(strings.TrimPrefix(path.Dir(p.File)+"/", dir+"/"), "./")
			packages[i].Locked = append(packages[i].Locked, lock.stated("packages", strings.TrimSuffix(key, "/"), "version")...)
		}
	}
	return packages, nil
}

func readNPMPackage(files snapshot.Files, name string) (Package, Node, error) {
	var node Node
	file, err := readJSON(files, name, &node)
	if err != nil {
		return Package{}, node, err
	}
	p := Package{
		Stated:  Stated{File: name},
		Name:    node.Name,
		Dir:     path.Dir(name),
		Private: bytes.Contains(node.Private, []byte("true")),
		Relock:  "npm install --package-lock-only",
	}
	if stated := file.stated("version"); stated != nil {
		p.Stated = stated[0]
	}
	return p, node, nil
}
