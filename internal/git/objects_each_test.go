package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestEachBlobGoesOnPastLargeAbsentAndDamagedOnes(t *testing.T) {
	repo := gittest.New(t)
	store := func(text string) git.ID {
		repo.Write("f", text)
		return git.ID(repo.Git("hash-object", "-w", "f"))
	}
	damaged := store(strings.Repeat("damaged ", 1000))
	path := filepath.Join(repo.GitDir, "objects", string(damaged[:2]), string(damaged[2:]))
	data, _ := os.ReadFile(path)
	_ = os.Remove(path)
	if err := os.WriteFile(path, data[:len(data)-10], 0o644); err != nil {
		t.Fatal(err)
	}
	ids := []git.ID{store("a"), store("too large"), git.ID(strings.Repeat("1", 40)), damaged, store("b")}
	var got []string
	err := repo.EachBlob(t.Context(), ids, 5, func(i int, data []byte, err error) { got = append(got, fmt.Sprintf("%d %s %v", i, data, err != nil)) })
	if want := []string{"0 a false", "1  true", "2  true", "3  true", "4 b false"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBorrowedObjectsAreReadByGit(t *testing.T) {
	lender, borrower := gittest.New(t), gittest.New(t)
	borrower.Write(".git/objects/info/alternates", filepath.Join(lender.GitDir, "objects")+"\n")
	var ids []git.ID
	for _, text := range []string{"a", "too large", "", "b"} {
		lender.Write("f", text)
		ids = append(ids, git.ID(lender.Git("hash-object", "-w", "f")))
	}
	var got []string
	err := borrower.EachBlob(t.Context(), ids, 5, func(_ int, data []byte, err error) {
		got = append(got, fmt.Sprintf("%q %v %v", data, data == nil, err))
	})
	want := []string{`"a" false <nil>`, `"" true ` + git.ErrTooLarge.Error(), `"" false <nil>`, `"b" false <nil>`}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
