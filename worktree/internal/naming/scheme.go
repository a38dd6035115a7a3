package naming

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// Scheme names one repository's branches and folders.
type Scheme struct {
	Repo string // {repo}

	anchor       string // what a relative folder starts from
	branch, path string
	patterns     []*regexp.Regexp // the surest first; each has the groups issue and perhaps slug
}

// customary is how GitHub and people name an issue's branch: 12-fix,
// feature/12-fix, issue-12, pr/12. A word must follow a bare number,
// as 2024-01 and 1.x are no issues.
const (
	customary    = `^(?:.+/)?(?:` + afterKeyword + `|` + bareNumber + `)$`
	afterKeyword = `(?:issue|gh|pr)[-_/]?(?P<issue>[1-9]\d*)(?:[-_](?P<slug>.*))?`
	bareNumber   = `(?P<issue>[1-9]\d*)[-_](?P<slug>[a-zA-Z]{2}[^/]*|[aA]-[^/]*)`
)

// TemplateError is a mistake in the template under a configuration key.
type TemplateError struct {
	Key string
	Err error
}

func (e *TemplateError) Error() string { return e.Key + ": " + e.Err.Error() }
func (e *TemplateError) Unwrap() error { return e.Err }

// NewScheme checks the two templates. main is the main worktree, or the bare repository.
func NewScheme(main, branch, path string) (*Scheme, error) {
	s := &Scheme{anchor: main, branch: branch, path: path}
	if name := filepath.Base(main); name == ".bare" || name == ".git" {
		s.anchor = filepath.Dir(main)
	}
	s.Repo = strings.TrimSuffix(filepath.Base(s.anchor), ".git")
	if err := s.checkBranch(); err != nil {
		return nil, &TemplateError{"worktree.branch", err}
	}
	if err := s.checkPath(); err != nil {
		return nil, &TemplateError{"worktree.path", err}
	}
	for _, slug := range []string{"{slug}", ""} {
		literal := regexp.QuoteMeta(s.branchValues("{issue}", slug).Name(branch))
		groups := strings.NewReplacer(`\{issue\}`, `(?P<issue>[1-9]\d*)`, `\{slug\}`, `(?P<slug>.+?)`)
		s.patterns = append(s.patterns, regexp.MustCompile("^"+groups.Replace(literal)+"$"))
	}
	s.patterns = append(s.patterns, regexp.MustCompile(customary))
	return s, nil
}

func (s *Scheme) checkBranch() error {
	if err := Check(s.branch, "issue", "slug", "repo"); err != nil {
		return err
	}
	if !strings.Contains(s.branch, "{issue}") {
		return errs.Errorf("%q lacks {issue}", s.branch).WithHint("without it, two issues with one title would share a branch")
	}
	for _, slug := range []string{"slug", ""} {
		if name := s.Branch(123, slug); !git.ValidBranch(name) {
			return errs.Errorf("it gives %q, which is not a valid branch name", name).WithHint("see `git help check-ref-format`")
		}
	}
	return nil
}

func (s *Scheme) checkPath() error {
	if err := Check(s.path, "issue", "slug", "repo", "branch"); err != nil {
		return err
	}
	if !strings.Contains(s.path, "{issue}") && !strings.Contains(s.path, "{branch}") {
		return errs.Errorf("%q lacks {issue} or {branch}", s.path).WithHint("without one, two issues with one title would share a folder")
	}
	return nil
}

func (s *Scheme) branchValues(issue, slug string) Values {
	return Values{"issue": issue, "slug": slug, "repo": Slug(s.Repo)}
}

// Branch names the branch of an issue.
func (s *Scheme) Branch(issue int, slug string) string {
	return s.branchValues(Number(issue), slug).Name(s.branch)
}

// Match is what a branch's name says about its issue.
type Match struct {
	Issue int // 0 when it names none
	Slug  string
	Exact bool // it follows the template, not just a custom
}

// Read is the reverse of Branch.
func (s *Scheme) Read(branch string) Match {
	for i, pattern := range s.patterns {
		match := Match{Exact: i < len(s.patterns)-1}
		for group, text := range pattern.FindStringSubmatch(branch) {
			switch name := pattern.SubexpNames()[group]; {
			case text != "" && name == "issue":
				match.Issue = parseNumber(text)
			case text != "" && name == "slug":
				match.Slug = text
			}
		}
		if match.Issue != 0 && (match.Exact || !namesAVersion(branch)) && !isDateOrSeries(match) {
			return match
		}
	}
	return Match{}
}

// isDateOrSeries keeps 2024-01-cleanup from being issue 2024's, and 7-1-stable issue 7's.
func isDateOrSeries(m Match) bool {
	second, rest, _ := strings.Cut(m.Slug, "-")
	isYear := m.Issue >= 2000 && m.Issue < 2100
	isMonth := len(second) == 2 && second <= "12"
	date := isYear && isMonth
	return isDigits(second) && (date || strings.HasPrefix(rest, "stable"))
}

// namesAVersion recognises the branches whose numbers are versions, as in release/12-final.
func namesAVersion(branch string) bool {
	top, _, _ := strings.Cut(branch, "/")
	return slices.Contains([]string{"release", "releases", "dependabot", "renovate"}, top)
}

// Folder names the worktree of a branch. issue may be 0.
func (s *Scheme) Folder(issue int, branch string) (string, error) {
	flat := Flat(branch)
	values := Values{"repo": s.Repo, "issue": Number(issue), "slug": flat, "branch": flat}
	if match := s.Read(branch); issue != 0 && match.Issue == issue {
		values["slug"] = Slug(match.Slug)
	}
	if issue == 0 && !strings.Contains(s.path, "{slug}") && !strings.Contains(s.path, "{branch}") {
		values["issue"] = flat
	}
	template, start := filepath.ToSlash(s.path), s.anchor
	if rest, ok := strings.CutPrefix(template, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot expand ~ in worktree.path: %w", err)
		}
		template, start = rest, home
	}
	path := filepath.FromSlash(values.Name(template))
	if filepath.IsAbs(s.path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(start, path), nil
}

// Flat makes a branch's name one harmless folder name.
func Flat(branch string) string {
	if slug := Slug(branch); slug != "" {
		return slug
	}
	return "branch"
}
