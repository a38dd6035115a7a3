//go:build unix

package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"devtool/internal/run"
	"devtool/worktree/internal/naming"
)

func TestTemplates(t *testing.T) {
	values := naming.Values{"path": "/a b/{port}", "port": "20000"}
	for template, want := range map[string][]string{
		"zed":                             {"zed", "-x", "/a b/{port}"},
		"flatpak run app":                 {"flatpak", "run", "app", "-x", "/a b/{port}"},
		`'C:\My Tools\ed' "" --in={path}`: {`C:\My Tools\ed`, "-x", "", "--in=/a b/{port}"},
		`ed "unclosed`:                    nil,
		"ed {folder}":                     nil,
		" ":                               nil,
	} {
		var got []string
		if e, err := Parse(template); err == nil {
			got = e.Command(values, "-x")
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gave %q", template, got)
		}
	}
}

func FuzzEveryCommandNamesTheFolder(f *testing.F) {
	f.Add(`ed "a b" {path}`)
	f.Add(`ed {pa"th"}`)
	f.Fuzz(func(t *testing.T, template string) {
		if e, err := Parse(template); err == nil && !strings.Contains(strings.Join(e.Command(naming.Values{"path": "/folder"}), " "), "/folder") {
			t.Fatalf("%q leaves it out", template)
		}
	})
}

func TestDataPathsLeaveRoomForASocket(t *testing.T) {
	long := "/" + strings.Repeat("long/", 20)
	t.Setenv("XDG_STATE_HOME", long)
	t.Setenv("TMPDIR", long)
	code, cursor := Editor{[]string{"code"}}, Editor{[]string{"cursor"}}
	if data := code.Data("/a"); len(data.Path) > maxDataPath || data == code.Data("/b") || data == cursor.Data("/a") {
		t.Errorf("got %s", data.Path)
	}
}

func TestRemoveClosesOnlyTheEditorThatUsesTheFolder(t *testing.T) {
	for _, ours := range []bool{true, false} {
		data := Data{t.TempDir()}
		dir := map[bool]string{true: data.Path, false: "/elsewhere"}[ours]
		process, err := run.Cmd{Name: "sh", Args: []string{"-c", "echo; read line; true", "--user-data-dir", dir}}.Start(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := process.Out.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(data.Path, "code.lock"), []byte(strconv.Itoa(process.PID())), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := data.Remove(t.Context()); err != nil {
			t.Fatal(err)
		}
		if signalled := process.Wait() != nil; signalled != ours {
			t.Errorf("ours: %v, signalled: %v", ours, signalled)
		}
	}
}
