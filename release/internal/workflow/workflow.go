// Package workflow finds the steps of GitHub Actions workflows that call a
// dependency's program by its bare name. Only package scripts have
// node_modules/.bin on PATH, so such a step ends with "command not found".
package workflow

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"devtool/internal/errs"
	"devtool/release/internal/snapshot"
)

// Folder holds a repository's workflows.
const Folder = ".github/workflows"

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

// Call is a bare call of a program that is not on PATH.
type Call struct {
	Place
	Program, Package string
	Unsure           bool // the job's own machine or image may have the program
}

// Result is what Check found.
type Result struct {
	Workflows int
	Node      bool // some step runs where there is a package.json
	Calls     []Call
	Unparsed  []Place // scripts that are not valid shell, and were read line by line
}

type (
	defaults struct {
		Run struct {
			Shell string
			Dir   string `yaml:"working-directory"`
		}
	}
	step struct {
		Uses, Shell string
		Dir         string `yaml:"working-directory"`
		Run         yaml.Node
		With, Env   yaml.Node
	}
	job struct {
		RunsOn    yaml.Node `yaml:"runs-on"`
		Container yaml.Node
		Env       yaml.Node
		Defaults  defaults
		Steps     []step
	}
	// document is a workflow, or with Runs a composite action.
	document struct {
		Env      yaml.Node
		Defaults defaults
		Jobs     map[string]job
		Runs     struct{ Steps []step }

		name  string
		lines []string
	}
)

// maxActionDepth is GitHub's own limit on nested composite actions.
const maxActionDepth = 10

// Check reads every workflow. onPath names programs that the runners have.
func Check(files snapshot.Files, onPath []string) (Result, error) {
	c := &checker{files: files, byFolder: map[string]map[string]string{}}
	for _, name := range files.Paths() {
		if path.Dir(name) != Folder || path.Ext(name) != ".yml" && path.Ext(name) != ".yaml" {
			continue
		}
		doc, err := read(files, name)
		if err != nil {
			return Result{}, err
		}
		c.Workflows++
		for _, id := range slices.Sorted(maps.Keys(doc.Jobs)) {
			if err := c.job(doc, doc.Jobs[id], onPath); err != nil {
				return Result{}, err
			}
		}
	}
	return c.Result, nil
}

func (c *checker) job(doc *document, j job, onPath []string) error {
	r := &runner{
		checker:   c,
		supplied:  slices.Clone(onPath),
		binOnPath: envAddsBin(&doc.Env) || envAddsBin(&j.Env),
		unsure:    j.ownMachine(),
		checkouts: []string{"."},
		entered:   map[string]bool{},
	}
	base := step{
		Shell: cmp.Or(j.Defaults.Run.Shell, doc.Defaults.Run.Shell),
		Dir:   cmp.Or(j.Defaults.Run.Dir, doc.Defaults.Run.Dir),
	}
	if base.Shell == "" && strings.Contains(scalars(&j.RunsOn), "windows") {
		base.Shell = "pwsh"
	}
	return r.steps(doc, j.Steps, base, 0)
}

func read(files snapshot.Files, name string) (*document, error) {
	text, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	doc := &document{name: name, lines: strings.Split(string(text), "\n")}
	if err := yaml.Unmarshal(text, doc); err != nil {
		return nil, errs.Errorf("%s: %s", name, strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " ")).
			WithHint("repair the file, and commit it")
	}
	return doc, nil
}

// ownMachine reports whether we cannot know what the job starts with.
func (j job) ownMachine() bool {
	image := cmp.Or(scalars(member(&j.Container, "image")), j.Container.Value)
	return strings.Contains(scalars(&j.RunsOn), "self-hosted") || image != "" && !strings.HasPrefix(image+":", "node:")
}

type checker struct {
	Result
	files    snapshot.Files
	byFolder map[string]map[string]string // each program's package
}

// addsBin reports whether text names the folder of the dependencies' programs.
func addsBin(text string) bool {
	return slices.ContainsFunc([]string{"node_modules/.bin", `node_modules\.bin`, "npm bin", "yarn bin", "npm root"}, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}

func envAddsBin(env *yaml.Node) bool { return addsBin(scalars(member(env, "PATH"))) }
