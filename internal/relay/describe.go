package relay

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/words"
)

// listed is how many sessions fit a phone's screen or two.
const listed = 20

func (r *Relay) waiting() ([]agent.Session, error) {
	known, err := r.sessions.Known()
	return slices.DeleteFunc(known, func(s agent.Session) bool { return !s.AwaitsInput() }), err
}

func (r *Relay) list() (entry, error) {
	all, err := r.sessions.All()
	if len(all) == 0 {
		return say(answerf(Info, "There are no sessions. Start one with: new LABEL: TEXT")), err
	}
	rank := func(s agent.Session) int {
		return slices.Index([]bool{s.AwaitsInput(), s.State() == agent.Running, true}, true)
	}
	slices.SortStableFunc(all, func(a, b agent.Session) int { return rank(a) - rank(b) })
	var lines []string
	var about subject
	for _, session := range all[:min(len(all), listed)] {
		// Without the bullet, a reply to the list would be taken for one to its first session.
		line := fmt.Sprintf("• @%s: %s in %s, %s, %s", session.Ref, session.Runtime, folderName(session.Dir),
			session.Row().Standing(), words.Age(time.Since(session.UpdatedAt)))
		if session.Summary != "" {
			line += "\n    " + session.Summary
		}
		lines, about.Dirs = append(lines, line), append(about.Dirs, session.Dir)
	}
	if len(all) > listed {
		lines = append(lines, fmt.Sprintf("and %d more", len(all)-listed))
	}
	return entry{Answer: answerf(Info, "%s", strings.Join(lines, "\n")), About: about}, nil
}

func (r *Relay) describe(session agent.Session) entry {
	session = r.sessions.Describe(session)
	lines := []string{session.Runtime + ", " + session.Row().Standing()}
	if session.Request != nil {
		lines[0] += " for a permission"
	}
	place, staleness := session.UsablePlace()
	jobs, _ := r.unfinished() // a fault there shows when a message is sent
	for _, field := range [][2]string{
		{"label", session.Label}, {"summary", session.Summary}, {"folder", session.Dir}, {"branch", session.Branch}, {"id", session.ID},
		{"pane", cmp.Or(place.ID, string(staleness))}, {"last activity", words.Age(time.Since(session.UpdatedAt)) + " ago"},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	if queued := lane(session.Key, jobs); len(queued) > 0 {
		lines = append(lines, "in hand: "+words.Count(len(queued), "message"))
	}
	return entry{Answer: answerf(Info, "%s", strings.Join(lines, "\n")).about(session), About: subjectOf(session)}
}

func folderName(dir string) string { return filepath.Base(cmp.Or(dir, "an unknown folder")) }
