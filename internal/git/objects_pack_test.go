package git_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
	"devtool/internal/growthtest"
	"devtool/internal/run"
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
		objects := s.Objects(t.Context())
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
			objects := s.Objects(t.Context())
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

// importBlobs writes one pack of blobs, each a delta of the one before, and
// leaves nothing but that pack to read them from.
func importBlobs(t *testing.T, texts []string) *git.Objects {
	t.Helper()
	s := gittest.New(t)
	var stream bytes.Buffer
	for _, text := range texts {
		fmt.Fprintf(&stream, "blob\ndata %d\n%s\n", len(text), text)
	}
	cmd := run.Cmd{Name: "git", Args: []string{"-c", "fastimport.unpackLimit=0", "fast-import", "--quiet"}, Dir: s.Root, Stdin: &stream}
	if _, err := cmd.Output(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	objects := s.Objects(t.Context())
	t.Cleanup(objects.Close)
	return objects
}

func blobID(text string) git.ID {
	return git.ID(plumbing.ComputeHash(plumbing.BlobObject, []byte(text)).String())
}

func TestEachOfManyIDsWithOneFirstByteIsFound(t *testing.T) {
	var texts []string
	for i := 0; len(texts) < 301; i++ {
		if text := strconv.Itoa(i); strings.HasPrefix(string(blobID(text)), "7f") {
			texts = append(texts, text)
		}
	}
	objects := importBlobs(t, texts[1:])
	for i, want := range texts {
		if got, err := objects.Read(blobID(want)); (err == nil && string(got) == want) != (i > 0) {
			t.Errorf("blob %d: got %q, %v", i, got, err)
		}
	}
}

func TestDeltaChainsLargerThanTheCacheAreReadExactly(t *testing.T) {
	texts := []string{strings.Repeat("a line that stays\n", 60_000)}
	for i := range 45 {
		texts = append(texts, texts[i][:i*20_000]+fmt.Sprintln("edit", i)+texts[i][i*20_000:])
	}
	objects := importBlobs(t, texts)
	order := append([]int{len(texts) - 1}, rand.New(rand.NewPCG(1, 2)).Perm(len(texts))...)
	for _, i := range order {
		if got, err := objects.Read(blobID(texts[i])); err != nil || string(got) != texts[i] {
			t.Errorf("version %d: read %d bytes of %d, %v", i, len(got), len(texts[i]), err)
		}
	}
}

func TestOneReadCostsLittleMemoryAmongManyObjects(t *testing.T) {
	texts := make([]string, 20_000)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	objects := importBlobs(t, texts)
	var got []byte
	var err error
	used := growthtest.AllocatedBy(func() { got, err = objects.Read(blobID("123")) })
	const idsAlone = 20_000 * 20 // what loading the index would take at the least
	if err != nil || string(got) != "123" || used >= idsAlone {
		t.Errorf("read %q with %d bytes, %v", got, used, err)
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	s := gittest.New(t)
	s.Write("file", "text")
	id := git.ID(s.Git("hash-object", "-w", "file"))
	ctx, cancel := context.WithCancel(t.Context())
	objects := s.Objects(ctx)
	defer objects.Close()
	cancel()
	if _, err := objects.Read(id); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
