//go:build unix

package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"devtool/internal/run"
)

// modelActions each start and end with no edit in any worktree.
var modelActions = []struct {
	name string
	do   func(*model)
}{
	{"commit a value", func(m *model) { m.commit(m.addValue()) }},
	{"commit a value", func(m *model) { m.commit(m.addValue()) }},
	{"commit an edit", func(m *model) { m.commit(m.editText(m.tree)) }},
	{"rotate", func(m *model) { m.commit(m.rotate()) }},
	{"rename", (*model).rename},
	{"skip the hook, then fix", (*model).skipHookAndFix},
	{"kill a commit", (*model).killCommit},
	{"kill a checkout", (*model).killCheckout},
	{"kill a restore", (*model).killRestore},
	{"discard an edit", (*model).discardEdit},
	{"stash", (*model).stash},
	{"switch", (*model).switchBranch},
	{"switch", (*model).switchBranch},
	{"join a branch", (*model).join},
	{"push", (*model).push},
	{"pull", (*model).pull},
	{"the teammate pushes", (*model).teammatePushes},
	{"add or remove a worktree", (*model).changeWorktrees},
	{"git clean", func(m *model) { m.git("clean", "-qfdx") }},
}

func pick[T any](m *model, choices ...T) T { return choices[m.random.IntN(len(choices))] }

func (m *model) newValue(setting string) string {
	value := fmt.Sprint("EMP-", m.random.Uint64N(pick[uint64](m, 1e9, 1e12)))
	if strings.HasSuffix(setting, "0") || strings.HasSuffix(setting, "5") {
		value = madeUpToken(m.random.Uint64())
	}
	m.values[setting], m.everCommitted = value, append(m.everCommitted, value)
	return value
}

// insert adds a setting to a file, between two others.
func (m *model) insert(dir, file, name, value string) {
	setting := name + ": " + value + "\n"
	switch filepath.Ext(file) {
	case ".yaml":
		setting = name + ":\n  value: " + value + "\n"
	case ".env":
		setting = name + "=" + value + "\n"
	}
	lines := strings.SplitAfter(m.read(dir, file), "\n")
	at := m.random.IntN(len(lines))
	if strings.HasPrefix(lines[at], " ") {
		at++
	}
	m.write(dir, file, strings.Join(slices.Insert(lines, at, setting), ""))
}

func (m *model) newFile() string { return m.name("file") + pick(m, ".yaml", ".env", ".txt") }

func (m *model) addValue() (file string) {
	file, name := pick(m, append(m.files(m.tree), m.newFile())...), m.name("mine")
	m.insert(m.tree, file, name, m.newValue(name))
	return file
}

func (m *model) editText(dir string) (file string) {
	file = pick(m, m.files(dir)...)
	m.insert(dir, file, m.name("plain"), "text")
	return file
}

func (m *model) rotate() (file string) {
	file = pick(m, m.files(m.tree)...)
	text := m.read(m.tree, file)
	for _, setting := range modelSetting.FindAllStringSubmatch(text, -1) {
		if old, mine := m.values[setting[1]]; mine && m.random.IntN(2) == 0 {
			text = strings.Replace(text, old, m.newValue(setting[1]), 1)
		}
	}
	m.write(m.tree, file, text)
	return file
}

// commit may be stopped only for being empty, as it is after a rotation alone.
func (m *model) commit(file string) {
	m.git("add", "--intent-to-add", file)
	args := pick(m, []string{"-a"}, []string{file}, nil)
	if args == nil {
		m.git("add", file)
	}
	out, err := m.try("git", append([]string{"commit", "-qm", m.name("commit ")}, args...)...)
	if err != nil && !strings.Contains(out+err.Error(), "nothing") {
		m.failf("%v", err)
	}
}

func (m *model) rename() {
	file := pick(m, m.files(m.tree)...)
	renamed := m.name("file") + filepath.Ext(file)
	m.git("mv", file, renamed)
	m.git("commit", pick(m, "-qm", "-qam"), "rename")
}

func (m *model) skipHookAndFix() {
	m.git("add", pick(m, m.addValue, m.rotate)())
	m.git("commit", "-qn", "--allow-empty", "-m", "unchecked")
	_, _ = m.try("git", "push", "-q", "origin", "HEAD:refs/heads/"+m.name("unchecked")) // check sees what got through
	m.must("devtool", "redact", "history", "--fix")
}

// kill starts a command, and kills it with all that it has started at a random moment.
func (m *model) kill(program string, args ...string) {
	const longest = 150 * time.Millisecond
	delay := time.Duration(m.random.Int64N(int64(longest)))
	process, err := run.Cmd{Name: program, Args: args, Dir: m.tree, Stdout: io.Discard, Group: true}.Start(m.t.Context())
	if err != nil {
		m.failf("%v", err)
	}
	timer := time.AfterFunc(delay, func() { _ = syscall.Kill(-process.PID(), syscall.SIGKILL) })
	err = process.Wait()
	timer.Stop()
	m.commands++
	m.log = append(m.log, fmt.Sprintf("%s %s, for %v: %v", program, strings.Join(args, " "), delay, err))
	if run.Exited(err, -1) {
		m.kills++
	}
	// Git tells its user to delete these.
	_ = filepath.WalkDir(filepath.Join(m.trees[0], ".git"), func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".lock") {
			_ = os.Remove(path)
		}
		return nil
	})
}

// restoreEverywhere is what a person does after a kill.
func (m *model) restoreEverywhere() {
	for _, tree := range m.trees {
		m.must("devtool", "-C", tree, "redact", "restore")
	}
}

func (m *model) killCommit() {
	file := pick(m, m.addValue, m.rotate)()
	written := m.read(m.tree, file)
	m.git("add", file)
	m.kill("git", "commit", "-qm", "killed")
	if got := m.read(m.tree, file); got != written {
		m.failf("the kill left %s as %q", file, got)
	}
	m.commit(file)
	m.restoreEverywhere()
}

func (m *model) killCheckout() {
	for _, file := range m.files(m.tree) {
		m.write(m.tree, file, "discarded")
	}
	m.kill("git", "reset", "-q", "--hard")
	m.git("reset", "-q", "--hard")
}

func (m *model) killRestore() {
	m.kill("devtool", "redact", "apply")
	m.kill("devtool", "redact", "restore")
	m.restoreEverywhere()
}

func (m *model) discardEdit() {
	m.editText(m.tree)
	m.git(pick(m, []string{"checkout", "-q", "."}, []string{"reset", "-q", "--hard"}, []string{"restore", "."})...)
}

func (m *model) stash() {
	file := m.editText(m.tree)
	edited := m.read(m.tree, file)
	m.git("stash", "-q")
	m.check()
	m.git("stash", "pop", "-q")
	if got := m.read(m.tree, file); got != edited {
		m.failf("%s came out of the stash as %q, want %q", file, got, edited)
	}
	m.commit(file)
}

func (m *model) anyBranch() string {
	return pick(m, strings.Fields(m.look(m.tree, "git for-each-ref --format='%(refname:short)' refs/heads"))...)
}

func (m *model) switchBranch() {
	m.git("switch", "-qc", m.name("branch"), m.anyBranch())
	m.restoreRenamed()
}

// integrate runs a command that may meet a conflict, and then gives it up.
func (m *model) integrate(command string, args ...string) {
	out, err := m.try("git", append([]string{command}, args...)...)
	if err != nil && !strings.Contains(out+err.Error(), "CONFLICT") && !strings.Contains(err.Error(), "now empty") {
		m.failf("%v", err)
	}
	if err != nil {
		m.git(command, "--abort")
	} else if m.hasASettingTwice() {
		m.git("reset", "-q", "--hard", "ORIG_HEAD")
	}
	m.restoreRenamed()
}

// hasASettingTwice is so when git has missed a rename and kept both names. Those
// are two files from then on, while the model has one value for each setting.
func (m *model) hasASettingTwice() bool {
	seen := map[string]bool{}
	for _, file := range m.files(m.tree) {
		for _, setting := range modelSetting.FindAllStringSubmatch(m.read(m.tree, file), -1) {
			if seen[setting[1]] {
				return true
			}
			seen[setting[1]] = true
		}
	}
	return false
}

func (m *model) join() {
	branch := m.anyBranch()
	if m.random.IntN(2) == 0 {
		m.integrate("merge", "--no-edit", branch)
	} else {
		m.integrate("rebase", branch)
	}
}

func (m *model) pull() {
	m.git("fetch", "-q")
	m.integrate("rebase", "origin/main")
}

// restoreRenamed runs restore only where the manual says that it is needed.
func (m *model) restoreRenamed() {
	for _, tree := range m.trees {
		for _, file := range m.files(tree) {
			if m.unrestored[file] {
				m.must("devtool", "-C", tree, "redact", "restore")
				delete(m.unrestored, file)
			}
		}
	}
}

func (m *model) push() {
	m.pull()
	if _, err := m.try("git", "push", "-q", "origin", "HEAD:main"); err != nil && !strings.Contains(err.Error(), "non-fast-forward") {
		m.failf("%v", err)
	}
}

func (m *model) teammatePushes() {
	m.git("-C", m.teammate, "pull", "-q")
	file := pick(m, m.files(m.teammate)...)
	switch m.random.IntN(4) {
	case 0:
		renamed := m.name("file") + filepath.Ext(file)
		m.git("-C", m.teammate, "mv", file, renamed)
		m.unrestored[renamed] = true
	case 1:
		m.insert(m.teammate, file, m.name("theirs"), `"[REDACTED: badge]"`)
	default:
		m.editText(m.teammate)
	}
	m.git("-C", m.teammate, "commit", "-qam", "theirs")
	m.git("-C", m.teammate, "push", "-q")
}

func (m *model) changeWorktrees() {
	const most = 3
	if len(m.trees) == most {
		m.tree = m.trees[0]
		m.git("worktree", "remove", m.trees[1])
		m.trees = slices.Delete(m.trees, 1, 2)
		return
	}
	tree := filepath.Join(m.dir, m.name("tree"))
	m.git("worktree", "add", "-q", "-b", m.name("branch"), tree, m.anyBranch())
	m.trees = append(m.trees, tree)
}
