package bench

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/github/githubtest"
	"devtool/internal/run"
)

// releaseHistory makes a project of 400 source files at v1.0.0, and then
// commits that each replace a few lines with more in one to three of them.
func releaseHistory(b *testing.B, commits int) *gittest.Scratch {
	repo, random := gittest.New(b), rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("user session request cache index buffer render parse load store value result count path name key token config")
	word := func() string { return words[random.IntN(len(words))] }
	lines := func(n int) (made []string) {
		for range n {
			made = append(made, fmt.Sprintf("  const %s%d = await %s.%s(%s, \"%s %s\");\n", word(), random.IntN(1000), word(), word(), word(), word(), word()))
		}
		return made
	}
	var stream bytes.Buffer
	commit := func(n int, message string) {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Test <test@example.com> %d +0000\ndata %d\n%s\n", 1700000000+60*n, len(message), message)
	}
	write := func(path, text string) {
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", path, len(text), text)
	}
	files := make([][]string, 400)
	save := func(i int) { write(fmt.Sprintf("src/part%d/file%d.ts", i%20, i), strings.Join(files[i], "")) }

	commit(0, "Start")
	for i := range files {
		files[i] = lines(100)
		save(i)
	}
	write("package.json", `{"version": "1.1.0", "devDependencies": {"typescript": "5"}}`)
	write("CHANGELOG.md", "## 1.1.0\n- Much.\n")
	write(".github/workflows/ci.yml", "jobs: {test: {steps: [{run: npx tsc}]}}\n")
	stream.WriteString("reset refs/tags/v1.0.0\nfrom refs/heads/main\n")
	for n := 1; n <= commits; n++ {
		commit(n, fmt.Sprintf("Change the %s of %s (#%d)\n\nCloses #%d\n", word(), word(), n, commits+n))
		for range 1 + random.IntN(3) {
			i := random.IntN(len(files))
			at := random.IntN(len(files[i]) - 4)
			files[i] = slices.Replace(files[i], at, at+random.IntN(4), lines(2+random.IntN(5))...)
			save(i)
		}
	}
	if err := (run.Cmd{Name: "git", Args: []string{"fast-import", "--quiet"}, Dir: repo.Root, Stdin: &stream}).Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	repo.Git("repack", "-adfq") // as a clone would have it
	repo.Git("reset", "-q", "--hard")
	return repo
}

func BenchmarkReleaseOffline(b *testing.B) {
	repo := releaseHistory(b, 10000)
	check := func(name string, args ...string) side {
		return command(b, name, run.Cmd{Name: tool(b, "devtool"), Args: append([]string{"release", "check", "--offline"}, args...), Dir: repo.Root})
	}
	compare(b, "Offline gates on a range of 10,000 commits", 3,
		check("devtool release check --offline"),
		command(b, "git log -p", run.Cmd{Name: "git", Args: []string{"log", "-p", "v1.0.0.."}, Dir: repo.Root}),
		check("  duplicates alone", "--only", "duplicates"), check("  secrets alone", "--only", "secrets"), check("  removals alone", "--only", "removals"))
}

// BenchmarkReleaseVite times a real monorepo: 9,500 commits, 1,000 tags and 300 manifests.
func BenchmarkReleaseVite(b *testing.B) {
	const tag, packageTag = "v8.2.2", "create-vite@9.1.2"
	source := os.Getenv("BENCH_VITE")
	if source == "" {
		b.Skip("set BENCH_VITE to a clone of vitejs/vite, or to its address")
	}
	dir := b.TempDir()
	if err := (run.Cmd{Name: "git", Args: []string{"clone", "--quiet", "--", source, dir}}).Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	check := func(name string, args ...string) side {
		return command(b, name, run.Cmd{Name: tool(b, "devtool"), Args: append([]string{"release", "check", "--offline"}, args...), Dir: dir})
	}
	compare(b, "Offline gates on a plain clone of vite", 5,
		check("devtool release check --offline "+tag, tag),
		command(b, "git log -p of its range", run.Cmd{Name: "git", Args: []string{"log", "-p", "v8.2.1.." + tag}, Dir: dir}),
		check("  version alone", tag, "--only", "version"), check("  "+packageTag, packageTag))
}

func BenchmarkReleaseRequests(b *testing.B) {
	repo := releaseHistory(b, 500)
	data := githubtest.Data{Checks: []githubtest.Check{{Name: "test", Conclusion: "success"}}, Milestones: []string{"v1.1"}}
	approvals := []githubtest.Review{{User: "one", State: "APPROVED"}, {User: "two", State: "APPROVED"}}
	for i, id := range strings.Fields(repo.Git("rev-list", "v1.0.0..")) {
		data.Pulls = append(data.Pulls, githubtest.Pull{Number: i + 1, Title: "Fix #9999", Author: "author", Commits: []string{id}, Reviews: approvals})
	}
	for i := range 5000 {
		// 150 labels; 200 issues in this release, by its label or its patch label; one in 50 urgent.
		labels := []string{fmt.Sprint("area:", i%150), fmt.Sprint("priority:p", min(i%50, 2))}
		if i%25 == 0 {
			labels = append(labels, []string{"release:v1.1", "release:v1.1", "release:v1.1.0"}[i%3])
		}
		data.Issues = append(data.Issues, githubtest.Issue{Number: 1000 + i, Labels: labels})
	}
	server := githubtest.New(data)
	defer server.Close()
	out, err := run.Cmd{Name: tool(b, "devtool"), Args: []string{"release", "check", "--only", "blockers,scope,reviews,issue-refs,ci"}, Dir: repo.Root, Env: server.Env()}.Output(b.Context())
	if !run.Exited(err, 1) || !bytes.Contains(out, []byte("100 open blockers")) || !bytes.Contains(out, []byte("approved: 500 pull requests")) {
		b.Fatalf("%v\n%s", err, out)
	}
	fmt.Printf("\nRequests for 500 pull requests and 5,000 open issues\n  %d\n", len(server.Requests()))
}
