package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestPackedVersionsAreReadExactlyWithoutGit(t *testing.T) {
	for _, c := range [][2]string{{"sha1", "true"}, {"sha256", "false"}} {
		s := gittest.New(t, "--object-format="+c[0])
		versions, text := map[git.ID]string{}, strings.Repeat("a line that stays\n", 300)
		for i := range 12 {
			text = text[:i*90] + fmt.Sprintln("edit", i) + text[i*90:]
			s.Write("file", text)
			s.Commit("edit")
			versions[git.ID(s.Git("rev-parse", "HEAD:file"))] = text
		}
		s.Git("-c", "repack.useDeltaBaseOffset="+c[1], "repack", "-adq")
		path := os.Getenv("PATH")
		t.Setenv("PATH", "")
		objects := s.BulkObjects(t.Context())
		for id, want := range versions {
			if got, err := objects.Read(id); err != nil || string(got) != want {
				t.Errorf("%s: read %d bytes of %d, %v", c[0], len(got), len(want), err)
			}
		}
		objects.Close()

		// A damaged pack gives an error or the right content, never another.
		packs, _ := filepath.Glob(filepath.Join(s.GitDir, "objects/pack/*.pack"))
		data, err := os.ReadFile(packs[0])
		if err != nil || os.Chmod(packs[0], 0o644) != nil {
			t.Fatal(err)
		}
		for at := 12; at < len(data); at += 7 {
			data[at] ^= 0x55
			if err := os.WriteFile(packs[0], data, 0o644); err != nil {
				t.Fatal(err)
			}
			data[at] ^= 0x55
			objects := s.BulkObjects(t.Context())
			for id, want := range versions {
				if got, err := objects.Read(id); err == nil && string(got) != want {
					t.Fatalf("%s: damage at byte %d went unseen", c[0], at)
				}
			}
			objects.Close()
		}
		t.Setenv("PATH", path)
	}
}
