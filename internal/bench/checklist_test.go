package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// BenchmarkChecklistRemoval times the removal linter on 10,000 packed files of
// about 4 kB, one in ten of them a document.
func BenchmarkChecklistRemoval(b *testing.B) {
	repo, random := gittest.New(b), rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("account buffer cache client count entry event filter handler index item layout limit mode name option panel " +
		"queue record request result route session source state status stream target token update user value view window worker")
	pick := func() string { return words[random.IntN(len(words))] }
	name := func() string { second := pick(); return pick() + strings.ToUpper(second[:1]) + second[1:] }
	for i := range 10_000 {
		var text strings.Builder
		path := fmt.Sprintf("src/%s%d/%s-%d.ts", pick(), i%15, pick(), i)
		for text.Len() < 4000 {
			if i%10 == 0 {
				path = fmt.Sprintf("docs/%s/page-%d.md", pick(), i)
				fmt.Fprintf(&text, "The %s of each %s is kept in `%s` until the %s ends.\n", pick(), pick(), name(), pick())
			} else {
				fmt.Fprintf(&text, "// Finds the %s of a %s.\nexport function %s%d(%s: string) {\n  return %s.%s('%s', %d);\n}\n\n",
					pick(), pick(), name(), i, pick(), pick(), name(), pick(), random.IntN(1000))
			}
		}
		repo.Write(path, text.String())
	}
	module := func(from, to int) string {
		var text strings.Builder
		for i := from; i < to; i++ {
			fmt.Fprintf(&text, "export function retired%sHook%d() {}\n", words[i%len(words)], i)
		}
		return text.String()
	}
	repo.Write("src/hooks.ts", module(0, 501))
	repo.Write("src/auto-layout.ts", "export class AutoLayoutManager {\n  status = 0;\n  update() { return config.get('restoreLayout'); }\n}\n")
	repo.Write("package.json", `{"contributes": {"configuration": {"properties": {"app.restoreLayout": {}}}}}`)
	repo.Write("README.md", "Set `app.restoreLayout` for `AutoLayoutManager`.\n\n```\n"+module(0, 500)+"```\n")
	base := repo.Commit("everything")
	change := func(edit func()) git.ID {
		repo.Git("checkout", "-q", string(base))
		edit()
		head := repo.Commit("removal")
		repo.Git("branch", "at-"+head.Short())
		return head
	}
	typical := change(func() { repo.Git("rm", "-q", "src/auto-layout.ts"); repo.Write("package.json", "{}") })
	few := change(func() { repo.Write("src/hooks.ts", module(5, 501)) })
	many := change(func() { repo.Write("src/hooks.ts", module(500, 501)) })
	repo.Git("gc", "-q")

	lint := func(title string, head git.ID) side {
		args := []string{"checklist", "removal", "--base", string(base), "--head", string(head), "--format", "json"}
		return command(b, title, run.Cmd{Name: tool(b, "devtool"), Args: args, Dir: repo.Root}, 1)
	}
	grep := command(b, "git grep for one name", run.Cmd{Name: "git", Args: []string{"grep", "-n", "AutoLayoutManager", string(typical)}, Dir: repo.Root})
	compare(b, "A typical removal in 10,000 files", 7, lint("devtool checklist removal", typical), grep)
	compare(b, "Many removed names", 7, lint("500 names", many), lint("5 names", few))
}
