// Package release says whether a version may ship. Each gate looks at one way
// in which releases go wrong, and one that could not look never passes.
package release

import (
	"context"
	"io/fs"
	"sync"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
)

// Target names a release. Both fields may be empty.
type Target struct {
	Version string // by default the tag being built, else the manifest's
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
	Own   []fs.FileInfo
	Tools Tools
	// Progress, if set, hears of the gates that are still running.
	Progress func(running []string)
}

// Export is a file of issues from any tracker.
type Export struct {
	Name string
	Read func() ([]byte, error) // gives its text
}

// Tools is the work that gates leave to devtool's other tools.
type Tools interface {
	// Secrets scans what the commits after since add. since may be "".
	Secrets(ctx context.Context, since, head git.ID) ([]report.Finding, error)
	// Removals finds the traces of what was removed between two commits.
	Removals(ctx context.Context, base, head git.ID) ([]report.Finding, error)
	// Redact makes a command's output fit to show.
	Redact(ctx context.Context, text string) (string, error)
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
	Version string `json:"version"` // "" when nothing names one
	Commit  git.ID `json:"commit"`
	Ref     string `json:"ref"`   // how the commit was found: a tag, HEAD, or the given revision
	Since   string `json:"since"` // "" when the range has no known start
}

// Result is the answer of Check. A finding's rule is its gate's id.
type Result struct {
	Subject  Subject
	Gates    []Gate
	Findings []report.Finding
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

// Check runs the gates side by side. Its error is for bad options, bad
// configuration and interruption; a gate's own trouble is in the Result.
func Check(ctx context.Context, repo *git.Repo, cfg *config.Config, options Options) (Result, error) {
	gates, err := gatesOf(cfg, options)
	if err != nil {
		return Result{}, err
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	c, err := resolve(ctx, repo, objects, cfg.Release, options.Target)
	if err != nil {
		return Result{}, err
	}
	s, err := newCheckState(ctx, c, options)
	if err != nil {
		return Result{}, err
	}
	result := Result{Gates: make([]Gate, len(gates))}
	var running sync.WaitGroup
	var mu sync.Mutex
	for i, g := range gates {
		running.Go(func() {
			ended, findings := s.runGate(ctx, g)
			mu.Lock()
			defer mu.Unlock()
			result.Gates[i], result.Findings = ended, append(result.Findings, findings...)
			if options.Progress != nil {
				options.Progress(unfinished(gates, result.Gates))
			}
		})
	}
	running.Wait()
	start, _ := s.start() // the gates that need it have said why there is none
	result.Subject = Subject{c.version.String(), c.commit, c.ref, start.name}
	return result, ctx.Err()
}

func unfinished(gates []gate, results []Gate) (ids []string) {
	for i, g := range gates {
		if results[i].Status == "" {
			ids = append(ids, g.id)
		}
	}
	return ids
}
