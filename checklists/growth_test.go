package checklists

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/growthtest"
)

func TestCheckingGuidesGrowsWithTheirNumber(t *testing.T) {
	bytesFor := func(guides int) uint64 {
		repo := gittest.New(t)
		index := "# Guides\n\n## Getting Started\n\n"
		for i := range guides {
			index += fmt.Sprintf("- [Guide](%d.md)\n", i)
			repo.Write(fmt.Sprintf("docs/workflows/%d.md", i), "# Guide\n\n[Back](README.md#guides)\n")
		}
		repo.Write("docs/workflows/README.md", index)
		return growthtest.AllocatedBy(func() {
			report, err := CheckGuides(t.Context(), repo.Root)
			if err != nil || report.Guides != guides {
				t.Fatalf("got %+v, %v", report, err)
			}
		})
	}
	if small, large := bytesFor(50), bytesFor(200); large > 6*small {
		t.Errorf("4 times the guides take %d times the memory", large/small)
	}
}

func TestAFileNamedByANumberIsNotLookedForInEveryNumber(t *testing.T) {
	const numbers = 200_000
	repo := gittest.New(t)
	repo.Write("queries/1.sql", "select 1;\n")
	repo.Write("queries/2.sql", "select 2;\n")
	repo.Write("README.md", "Run queries/1.sql first.\n")
	repo.Write("table.txt", strings.Repeat("1 ", numbers))
	repo.Commit("start")
	repo.Git("rm", "-q", "queries/1.sql")
	used := growthtest.AllocatedBy(func() {
		report, err := CheckRemoval(t.Context(), repo.Root, Change{Base: "HEAD"})
		if err != nil || len(report.Findings()) != 1 || report.Findings()[0].File != "README.md" {
			t.Fatalf("got %+v, %v", report, err)
		}
	})
	if used > 100*numbers {
		t.Errorf("each number took %d bytes", used/numbers)
	}
}

func TestCheckingGuidesStopsWhenItIsTold(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("guides/one.md", "# Guide\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := GuidesContext(ctx, GuideOptions{Root: repo.Root, Dir: filepath.Join(repo.Root, "guides")})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
