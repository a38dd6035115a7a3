//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

var (
	modelFirstSeed = flag.Uint64("model.first", 1, "the first seed of TestRedactionModel")
	modelSeeds     = flag.Uint64("model.seeds", 1, "how many histories TestRedactionModel plays")
	modelSteps     = flag.Int("model.steps", 30, "how many steps each history has")
)

// TestRedactionModel plays random days of work against real git. After each step:
// no value is on the remote or in an export, every value is where it belongs,
// and every worktree is clean.
func TestRedactionModel(t *testing.T) {
	gittest.Isolate(t)
	t.Setenv("GIT_EDITOR", "true")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	for seed := *modelFirstSeed; seed < *modelFirstSeed+*modelSeeds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t, seed)
			for range *modelSteps {
				step := modelActions[m.random.IntN(len(modelActions))]
				m.tree = m.trees[m.random.IntN(len(m.trees))]
				m.log = append(m.log, "--- "+step.name)
				step.do(m)
				m.check()
			}
			m.checkNoValueWasDropped()
			t.Logf("%d steps, %d commands, %d kills, %d values", *modelSteps, m.commands, m.kills, len(m.everCommitted))
		})
	}
}

// model is a clone with its worktrees, and what should be true of them.
type model struct {
	t      *testing.T
	random *rand.Rand

	dir, remote, teammate string
	trees                 []string
	tree                  string // where this step happens

	values        map[string]string // by the setting's name
	everCommitted []string
	unrestored    map[string]bool // the names that the teammate has given to files

	serial, commands, kills int
	log                     []string
}

func newModel(t *testing.T, seed uint64) *model {
	dir := t.TempDir()
	m := &model{
		t: t, random: rand.New(rand.NewPCG(seed, seed)), values: map[string]string{}, unrestored: map[string]bool{},
		dir: dir, remote: filepath.Join(dir, "remote"), teammate: filepath.Join(dir, "teammate"), tree: dir,
	}
	m.git("init", "-q", "--bare", m.remote)
	m.git("init", "-q", "mine")
	m.tree = filepath.Join(dir, "mine")
	m.trees = []string{m.tree}
	m.git("remote", "add", "origin", m.remote)
	m.must("devtool", "init")
	m.must("devtool", "redact", "add", "badge", `\bEMP-\d+\b`)
	m.addValue()
	m.git("add", "-A")
	m.git("commit", "-qm", "start")
	m.git("push", "-qu", "origin", "main")
	m.git("clone", "-q", m.remote, m.teammate)
	return m
}

func (m *model) try(program string, args ...string) (string, error) {
	m.commands++
	out, err := run.Cmd{Name: program, Args: args, Dir: m.tree}.Output(m.t.Context())
	m.log = append(m.log, fmt.Sprintf("%s: %s %s: %v", filepath.Base(m.tree), program, strings.Join(args, " "), err))
	return string(out), err
}

func (m *model) must(program string, args ...string) {
	if _, err := m.try(program, args...); err != nil {
		m.failf("%v", err)
	}
}

func (m *model) git(args ...string) { m.must("git", args...) }

// look runs a shell command of the checks, which stay out of the log.
func (m *model) look(dir, command string) string {
	out, err := run.Cmd{Name: "sh", Args: []string{"-c", command}, Dir: dir}.Output(m.t.Context())
	if err != nil {
		m.failf("%s: %v", command, err)
	}
	return string(out)
}

func (m *model) failf(format string, args ...any) {
	const shown = 40
	m.t.Fatalf("%s\n%s", strings.Join(m.log[max(0, len(m.log)-shown):], "\n"), fmt.Sprintf(format, args...))
}

func (m *model) name(prefix string) string {
	m.serial++
	return fmt.Sprint(prefix, m.serial)
}

// files lists the settings files of a checkout.
func (m *model) files(dir string) []string {
	names, _ := filepath.Glob(filepath.Join(dir, "file*"))
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return names
}

func (m *model) read(dir, file string) string {
	data, _ := os.ReadFile(filepath.Join(dir, file)) // a new file is empty
	return string(data)
}

func (m *model) write(dir, file, text string) {
	if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644); err != nil {
		m.failf("%v", err)
	}
}

// A setting is on one line. In YAML it is a block, where every value has the same key.
var modelSetting = regexp.MustCompile(`(?m)^((?:mine|theirs)\d+)(?:=|: |:\n  value: )(.*)$`)

var modelValue = regexp.MustCompile(`EMP-\d+|ghp_\w+`)

func (m *model) check() {
	if leaked := modelValue.FindString(m.look(m.remote, "git cat-file --batch-all-objects --batch")); leaked != "" {
		m.failf("%s is on the remote", leaked)
	}
	if leaked := modelValue.FindString(m.look(m.tree, "git archive HEAD; git diff HEAD")); leaked != "" {
		m.failf("%s is in an export", leaked)
	}
	for _, tree := range m.trees {
		const afresh = `GIT_INDEX_FILE=$PWD.index sh -c 'git read-tree HEAD && git status --short'`
		if changes := m.look(tree, "git status --short && "+afresh); changes != "" {
			m.failf("%s is not clean:\n%s%s", tree, changes, m.look(tree, "git diff"))
		}
		for _, file := range m.files(tree) {
			m.checkValues(tree, file)
		}
	}
}

func (m *model) checkValues(tree, file string) {
	text := m.read(tree, file)
	for _, setting := range modelSetting.FindAllStringSubmatch(text, -1) {
		name, got := setting[1], setting[2]
		want, mine := m.values[name]
		if mine && got != want || !mine && modelValue.MatchString(got) {
			m.failf("%s in %s/%s is %q, want %q:\n%s", name, filepath.Base(tree), file, got, want, text)
		}
	}
}

func (m *model) checkNoValueWasDropped() {
	m.must("devtool", "redact", "restore", "--aside", ".")
	listed := modelValue.FindAllString(m.look(m.tree, "cat ./*.original*"), -1)
	for _, value := range m.everCommitted {
		if !slices.Contains(listed, value) {
			m.failf("%s is not in the store", value)
		}
	}
}
