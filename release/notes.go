package release

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/notes"
)

// Notes is what to say about a release.
type Notes struct {
	Subject Subject `json:"release"`
	// Changelog is the file that Text comes from. It is "" when Text lists the range's changes.
	Changelog string `json:"changelog"`
	Text      string `json:"notes"`
}

// ReadNotes gives the changelog's entry for a release, or else its changes since
// a revision, by default the previous release.
func ReadNotes(ctx context.Context, repo *git.Repo, cfg *config.Config, target Target, since string) (Notes, error) {
	if repo == nil || cfg == nil {
		return Notes{}, errNoProject
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	s, err := openState(ctx, repo, objects, cfg, Options{Target: target, Since: since})
	if err != nil {
		return Notes{}, err
	}
	if s.unclear != nil {
		return Notes{}, s.unclear
	}
	name, log, err := s.findChangelog(ctx)
	if err != nil {
		return Notes{}, err
	}
	if entry, found := log.Entry(s.version); found && !entry.Empty && since == "" {
		return Notes{s.subject(), name, log.Text(entry)}, nil
	}
	h, err := s.history()
	if err != nil {
		return Notes{}, err
	}
	if len(h.commits) == 0 {
		return Notes{}, errs.Errorf("there is nothing to tell: %s", h).WithHint("name the release, or where its range starts with --since REV")
	}
	found := Notes{Subject: s.subject(), Text: notes.List(h.changes())}
	found.Subject.Since = h.start.name
	return found, nil
}

// changes lists the range, oldest first. A pull request's merge stands for its commits.
func (h *history) changes() (changes []notes.Change) {
	at := map[string]int{} // by title
	for _, c := range slices.DeleteFunc(slices.Clone(h.commits), isMerge) {
		title := c.Subject
		if merged := pullTitle(h.merges[h.broughtBy[c.ID]]); merged != "" {
			title = merged
		}
		if _, listed := at[title]; !listed {
			at[title] = len(changes)
			changes = append(changes, notes.Change{Title: title})
		}
		if strings.Contains("\n"+c.Body, "\nBREAKING CHANGE:") {
			changes[at[title]].Breaking = true
		}
	}
	return changes
}

// pullTitle reads the title and number in the message that GitHub gives a merge, or gives "".
func pullTitle(merge git.Commit) string {
	rest, isPull := strings.CutPrefix(merge.Subject, "Merge pull request ")
	number, _, _ := strings.Cut(rest, " ")
	title, _, _ := strings.Cut(strings.TrimSpace(merge.Body), "\n")
	if !isPull || title == "" {
		return ""
	}
	return title + " (" + number + ")"
}
