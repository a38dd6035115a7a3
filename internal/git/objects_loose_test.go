package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestLooseObjectsAreReadExactlyWithoutGit(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		s := gittest.New(t, "--object-format="+format)
		texts := map[git.ID]string{}
		for _, text := range []string{"", "a\x00b", strings.Repeat("a long line\n", 9000), strings.Repeat("streamed\n", 500_000)} {
			s.Write("file", text)
			texts[git.ID(s.Git("hash-object", "-w", "file"))] = text
		}
		path := os.Getenv("PATH")
		t.Setenv("PATH", "")
		objects := s.Objects(t.Context())
		for range 10 { // far enough for a reader to leave go-git behind
			for id, want := range texts {
				if got, err := objects.Read(id); err != nil || string(got) != want {
					t.Errorf("%s: read %d bytes of %d, %v", format, len(got), len(want), err)
				}
			}
		}
		objects.Close()
		t.Setenv("PATH", path)
	}
}

func TestADamagedLooseObjectGivesAnErrorOrItsContent(t *testing.T) {
	s := gittest.New(t)
	const want = "the first line, the second line, the third line\n"
	s.Write("file", want)
	id := s.Git("hash-object", "-w", "file")
	path := filepath.Join(s.GitDir, "objects", id[:2], id[2:])
	whole, err := os.ReadFile(path)
	if err != nil || os.Chmod(path, 0o644) != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[at] ^= 0x10
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(path, damaged, 0o644); err != nil {
				t.Fatal(err)
			}
			objects := s.Objects(t.Context())
			if got, err := objects.Read(git.ID(id)); err == nil && string(got) != want {
				t.Errorf("damage at byte %d gave %q", at, got)
			}
			objects.Close()
		}
	}
}
