package bench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

const (
	betterleaks = "github.com/betterleaks/betterleaks@v1.10.1"
	gitleaks    = "github.com/zricethezav/gitleaks/v8@v8.30.1"
	loosePhone  = `\(?(\d{3})\)?[\s.-]?(\d{3})[\s.-]?(\d{4})`
)

// goCommand runs go. Call it before a test isolates HOME, where go keeps its caches.
func goCommand(b *testing.B, env []string, args ...string) string {
	b.Helper()
	out, err := run.Cmd{Name: "go", Args: args, Env: env, Dir: os.TempDir()}.Output(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// scanners installs the peers beside devtool, unless they are there.
func scanners(b *testing.B) (ours, better, older string) {
	bin := filepath.Dir(tool(b, "devtool"))
	for name, args := range map[string][]string{"betterleaks": {betterleaks}, "gitleaks": {"-tags", "gore2regex", gitleaks}} {
		if _, err := os.Stat(filepath.Join(bin, name)); err != nil {
			goCommand(b, []string{"GOBIN=" + bin}, append([]string{"install"}, args...)...)
		}
	}
	return tool(b, "devtool"), tool(b, "betterleaks"), tool(b, "gitleaks")
}

func goTree(b *testing.B) string { return filepath.Join(goCommand(b, nil, "env", "GOROOT"), "src") }

// scan is a side that may exit 1 for findings. The peers never validate what they find.
func scan(b *testing.B, dir, program string, args ...string) side {
	name := filepath.Base(program) + " " + strings.Join(args, " ")
	if filepath.Base(program) != "devtool" && program != "git" {
		args = append(args, "--no-banner", "--log-level", "error")
	}
	return command(b, name, run.Cmd{Name: program, Args: args, Dir: dir}, 1)
}

// stageGoFiles stages n of Go's source files, each of least to most bytes.
func stageGoFiles(b *testing.B, repo *gittest.Scratch, tree string, n int, least, most int64) (megabytes float64) {
	err := filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || n == 0 {
			return cmp.Or(err, fs.SkipAll)
		}
		if info, err := entry.Info(); err != nil || filepath.Ext(path) != ".go" || info.Size() < least || info.Size() > most {
			return err
		}
		data, err := os.ReadFile(path)
		repo.Write(path[len(tree)+1:], string(data))
		n, megabytes = n-1, megabytes+float64(len(data))/1e6
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	repo.Git("add", "-A")
	return megabytes
}

func BenchmarkRedactStaged(b *testing.B) {
	ours, better, _ := scanners(b)
	tree := goTree(b)
	for _, c := range []struct {
		files, rounds int
		least, most   int64
	}{{3, 50, 5000, 7000}, {1000, 7, 7000, 32000}} {
		repo := gittest.New(b)
		repo.Commit("start")
		size := stageGoFiles(b, repo, tree, c.files, c.least, c.most)
		compare(b, fmt.Sprintf("%d staged files, %.2f MB", c.files, size), c.rounds,
			scan(b, repo.Root, ours, "redact", "staged", "--check"),
			scan(b, repo.Root, better, "git", "--pre-commit", "--staged"),
			scan(b, repo.Root, better, "git", "--pre-commit", "--staged", "--regex-engine", "stdlib"))
	}
}

func BenchmarkRedactTree(b *testing.B) {
	ours, better, older := scanners(b)
	tree := goTree(b)
	gittest.Isolate(b)
	compare(b, "Go's source tree", 5,
		scan(b, tree, ours, "redact", "scan"),
		scan(b, tree, better, "dir", ".", "--max-archive-depth", "0"),
		scan(b, tree, older, "dir", "."))

	patterns := map[string]string{"phone": loosePhone}
	for i, first := range strings.Fields("alder birch cedar elm hazel") {
		for j, last := range strings.Fields("meadow ridge harbour valley") {
			patterns[fmt.Sprint("name", i, j)] = `(?i)\b` + first + " " + last + `\b`
		}
	}
	data, _ := json.Marshal(patterns)
	settings := folderWith(b, "devtool/redacted.json", data)
	compare(b, "The same, with the loose phone pattern and 20 names", 9,
		command(b, "devtool with them", run.Cmd{Name: ours, Args: []string{"redact", "scan"}, Dir: tree, Env: []string{"XDG_CONFIG_HOME=" + settings}}, 1),
		scan(b, tree, ours, "redact", "scan"))
}

func folderWith(b *testing.B, name string, data []byte) string {
	dir := b.TempDir()
	path := filepath.Join(dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
		b.Fatal(err)
	}
	return dir
}

func BenchmarkRedactOneRuleFile(b *testing.B) {
	ours, better, older := scanners(b)
	tree := goTree(b)
	var module struct{ Dir string }
	if err := json.Unmarshal([]byte(goCommand(b, nil, "mod", "download", "-json", gitleaks)), &module); err != nil {
		b.Fatal(err)
	}
	rules, err := os.ReadFile(filepath.Join(module.Dir, "config", "gitleaks.toml"))
	if err != nil {
		b.Fatal(err)
	}
	gittest.Isolate(b)
	b.Setenv("DEVTOOL_REDACT_BUILTIN", "false")
	dir := folderWith(b, ".gitleaks.toml", rules)
	if err := os.CopyFS(filepath.Join(dir, "src"), os.DirFS(tree)); err != nil {
		b.Fatal(err)
	}
	compare(b, "Go's source tree, with gitleaks' rule file on every side", 3,
		scan(b, dir, ours, "redact", "scan", "src"),
		scan(b, dir, better, "dir", "src", "-c", ".gitleaks.toml", "--max-archive-depth", "0"),
		scan(b, dir, older, "dir", "src", "-c", ".gitleaks.toml"))
}

func BenchmarkRedactHistory(b *testing.B) {
	source := os.Getenv("BENCH_HISTORY")
	if source == "" {
		b.Skip("set BENCH_HISTORY to a clone of a repository with 5,000 commits or more")
	}
	ours, better, older := scanners(b)
	repo := gittest.New(b)
	repo.Git("fetch", "-q", source, "+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*")
	compare(b, "All history, "+repo.Git("rev-list", "--all", "--count")+" commits", 5,
		scan(b, repo.Root, ours, "redact", "history", "--all"),
		scan(b, repo.Root, better, "git"),
		scan(b, repo.Root, older, "git"))
}

func BenchmarkRedactLargeIndex(b *testing.B) {
	ours := tool(b, "devtool")
	repo := gittest.New(b)
	repo.Write("file", "text\n")
	blob := repo.Git("hash-object", "-w", "file")
	var index strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&index, "100644 %s\tdir%d/file%d\n", blob, i/100, i)
	}
	fill := run.Cmd{Name: "git", Args: []string{"update-index", "--index-info"}, Dir: repo.Root, Stdin: strings.NewReader(index.String())}
	if err := fill.Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	repo.Git("commit", "-qm", "many")
	repo.Git("add", "file")
	compare(b, "One staged file among 100,000", 30,
		scan(b, repo.Root, ours, "redact", "staged"), scan(b, repo.Root, "git", "diff-index", "--cached", "HEAD"))
}
