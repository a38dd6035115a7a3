package relay

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/words"
)

// maxListed is how many sessions fit a phone's screen or two.
const maxListed = 20

func (r *Relay) waiting() ([]agent.Session, error) {
	known, err := r.sessions.Known()
	return slices.DeleteFunc(known, func(s agent.Session) bool { return !s.AwaitsInput() }), err
}

func (r *Relay) list(ctx context.Context) (entry, error) {
	all, err := r.sessions.All()
	if len(all) == 0 {
		return say(answerf(Info, "There are no sessions. Start one with: new LABEL: TEXT")), err
	}
	slices.SortStableFunc(all, func(a, b agent.Session) int { return listRank(a) - listRank(b) })
	var lines []string
	var about subject
	listed := all[:min(len(all), maxListed)]
	rows := r.sessions.Rows(ctx, listed...)
	for i, session := range listed {
		// Without the bullet, a reply to the list would be taken for one to its first session.
		line := fmt.Sprintf("• @%s: %s in %s, %s, %s", session.Ref, session.Runtime, folderName(session.Dir),
			rows[i].StateText(), words.Age(time.Since(session.UpdatedAt)))
		if session.Summary != "" {
			line += "\n    " + session.Summary
		}
		lines = append(lines, line)
		about.Dirs = append(about.Dirs, session.Dir)
	}
	if len(all) > maxListed {
		lines = append(lines, words.AndMore(len(all)-maxListed))
	}
	return entry{Answer: answerf(Info, "%s", strings.Join(lines, "\n")), About: about}, nil
}

// listRank puts the sessions that wait first, and then those that run.
func listRank(session agent.Session) int {
	switch {
	case session.AwaitsInput():
		return 0
	case session.State() == agent.Running:
		return 1
	}
	return 2
}

func (r *Relay) describe(ctx context.Context, session agent.Session) entry {
	session = r.sessions.Describe(session)
	row := r.sessions.Rows(ctx, session)[0]
	lines := []string{session.Runtime + ", " + row.StateText()}
	if row.WaitingFor != "" {
		lines[0] += ", waiting for a " + string(row.WaitingFor)
	}
	place, staleness := session.UsablePlace()
	jobs, _ := r.unfinished() // a fault there shows when a message is sent
	for _, field := range []struct{ name, value string }{
		{"label", session.Label}, {"summary", session.Summary}, {"folder", session.Dir}, {"branch", session.Branch}, {"id", session.ID},
		{"pane", cmp.Or(place.ID, string(staleness))}, {"last activity", words.Age(time.Since(session.UpdatedAt)) + " ago"},
	} {
		if field.value != "" {
			lines = append(lines, field.name+": "+field.value)
		}
	}
	if queued := lane(session.Key, jobs); len(queued) > 0 {
		lines = append(lines, "in hand: "+words.Count(len(queued), "message"))
	}
	return entry{Answer: answerf(Info, "%s", strings.Join(lines, "\n")).about(session), About: subjectOf(session)}
}

func folderName(dir string) string { return filepath.Base(cmp.Or(dir, "an unknown folder")) }
