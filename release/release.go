// Package release says whether a version may ship. Each gate looks at one way
// in which releases go wrong, and one that could not look never passes.
// CheckDir runs the gates on a repository, with the settings in force there.
package release

import (
	"context"
	"errors"
	"io/fs"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
)

// Finding is one thing that a gate found. Its Severity is "error", "warning" or "notice".
type Finding = report.Finding

// CommitID is a commit's full hash.
type CommitID = git.ID

// Target names a release. Both fields may be empty.
type Target struct {
	Version string // or a tag such as pkg@1.2.3; by default the tag being built, else the manifest's
	Ref     string // by default the version's tag, else HEAD
}

// Options are the choices of one Check.
type Options struct {
	Target
	Since      string   // where the range starts; by default the previous release's tag
	Only, Skip []string // gate ids
	Offline    bool
	Repository string  // "OWNER/NAME", in place of the remote's
	Issues     *Export // in place of GitHub's issues
	// Strict makes a warning fail its gate.
	Strict bool
	// Own are the run's input and output files, which do not make the tree dirty.
	Own []fs.FileInfo
	// Without Tools, the secrets and removals gates cannot be checked, and the
	// output of a failed command is not shown.
	Tools Tools
	// Progress, if set, hears of the gates that are still running.
	Progress func(running []string)
}

// Export is a file of issues from any tracker.
type Export struct {
	Name string
	Read func() ([]byte, error) // gives its text
}

// Status is how a gate ended.
type Status string

// The statuses.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skipped Status = "skipped"
	Waived  Status = "waived"
	Error   Status = "error" // could not be checked
)

// Gate is one gate's result.
type Gate struct {
	ID      string `json:"id"`
	Status  Status `json:"status"`
	Summary string `json:"summary"`
}

// Subject is what was checked.
type Subject struct {
	Version string   `json:"version"` // "" when nothing names one
	Commit  CommitID `json:"commit"`
	Ref     string   `json:"ref"`   // how the commit was found: a tag, HEAD, or the given revision
	Since   string   `json:"since"` // "" when the range has no known start
	// Package is the folder of the package that the tag names; "" for the whole project.
	Package string `json:"package,omitempty"`
}

// Result is the answer of Check. A finding's rule is its gate's id.
type Result struct {
	Subject  Subject
	Gates    []Gate
	Findings []Finding
}

// Count is the number of gates that ended with a status.
func (r Result) Count(status Status) (n int) {
	for _, g := range r.Gates {
		if g.Status == status {
			n++
		}
	}
	return n
}

// CheckDir runs the gates on dir's repository. Its error is for bad options, bad
// configuration and interruption; a gate's own trouble is in the Result. The
// version may ship when no gate's status is Fail or Error.
func CheckDir(ctx context.Context, dir string, options Options) (Result, error) {
	repo, cfg, err := config.OpenProject(ctx, dir)
	if err != nil {
		return Result{}, err
	}
	return Check(ctx, repo, cfg, options)
}

var errNoProject = errors.New("a repository and its configuration are needed")

// Check is CheckDir for a repository that is open already.
func Check(ctx context.Context, repo *git.Repo, cfg *config.Config, options Options) (Result, error) {
	if repo == nil || cfg == nil {
		return Result{}, errNoProject
	}
	if options.Tools == nil {
		options.Tools = noTools{}
	}
	gates, err := gatesOf(cfg, options)
	if err != nil {
		return Result{}, err
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	s, err := openState(ctx, repo, objects, cfg, options)
	if err != nil {
		return Result{}, err
	}
	result := s.runGates(ctx, gates)
	start, _ := s.start() // the gates that need it have said why there is none
	result.Subject = s.subject()
	result.Subject.Since = start.name
	return result, ctx.Err()
}
