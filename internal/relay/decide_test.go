package relay

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"

	"devtool/internal/agent"
	"devtool/internal/pane"
	"devtool/internal/relay/chat"
)

// outline is a decision in a line.
func outline(e entry) string {
	var parts []string
	switch j := e.Job; {
	case j == nil:
		parts = append(parts, string(e.Answer.Outcome))
	case j.Verdict != nil:
		parts = append(parts, fmt.Sprintf("%s: allow %s %v", j.Session.Ref, j.Verdict.RequestID, j.Verdict.Allow))
	case j.Session.New:
		parts = append(parts, fmt.Sprintf("new %s %s: %s", j.Session.Runtime, j.Session.Ref, j.Text))
	default:
		parts = append(parts, j.Session.Ref+": "+j.Text)
	}
	if e.SavePending != nil {
		parts = append(parts, "keep "+e.SavePending.Text)
	}
	if e.ClearPending != nil {
		parts = append(parts, "spend")
	}
	return strings.Join(parts, "; ")
}

func scene(waiting ...string) situation {
	sessions := map[string]agent.Session{
		"a": {Ref: "a", Record: agent.Record{Key: "a"}},
		"b": {Ref: "b", Record: agent.Record{Key: "b", Request: &agent.Request{ID: "r2"}}},
	}
	return situation{
		runtime: "claude",
		resolve: func(ref string) (agent.Session, error) {
			if session, ok := sessions[ref]; ok {
				return session, nil
			}
			if ref == "shared" {
				return agent.Session{}, &agent.AmbiguousError{}
			}
			return agent.Session{}, agent.ErrNoSession
		},
		waiting: func() (found []agent.Session, _ error) {
			for _, ref := range waiting {
				found = append(found, sessions[ref])
			}
			return found, nil
		},
		list:     func() (entry, error) { return say(&Answer{Outcome: "list"}), nil },
		describe: func(s agent.Session) entry { return say(&Answer{Outcome: Outcome("status " + s.Ref)}) },
	}
}

func TestEachMessageIsDecidedByItsSituation(t *testing.T) {
	quoting := func(q quoted) situation { s := scene("a", "b"); s.quoted = q; return s }
	choosing := scene("a")
	choosing.pending = &PendingChoice{Ref: "Ghost", Text: "kept"}
	for _, test := range []struct {
		situation  situation
		text, want string
	}{
		{scene(), "Help", "info"},
		{scene(), "/start", "info"},
		{scene(), " LIST ", "list"},
		{scene(), "status @a", "status a"},
		{scene(), "@a", "status a"},
		{scene(), "status @ghost", "refused"},
		{scene(), "New Fix it: at 10:30", "new claude fix-it: at 10:30"},
		{scene(), "new a: taken", "refused"},
		{scene(), "/new without a colon", "refused"},
		{scene(), "@a, hello", "a: hello"},
		{scene(), "@a\r\n  indented\r\n\x1b[201~\x03", "a:   indented\n[201~"},
		{scene(), "@a list", "a: list"},
		{scene(), "@ghost hello", "choice_needed; keep hello"},
		{scene(), "@!! hello", "refused"},
		{scene(), "@shared hello", "ambiguous"},
		{scene(), "hello", "refused"},
		{scene("a"), "new tests are fine", "a: new tests are fine"},
		{scene("a"), "list the files", "a: list the files"},
		{scene("a"), "status of the build?", "a: status of the build?"},
		{scene("a"), "/compact", "a: /compact"},
		{scene("a"), "1", "a: 1"},
		{scene("a"), "yes", "a: yes"},
		{scene("a"), "", "refused"},
		{scene("a"), strings.Repeat("x", MaxMessage+1), "refused"},
		{scene("a", "b"), "yes", "ambiguous"},
		{scene("b"), "No.", "b: allow r2 false"},
		{scene("b"), "yes, but wait", "b: yes, but wait"},
		{quoting(quoted{ref: "a", requestID: ""}), "new plan: wait", "a: new plan: wait"},
		{quoting(quoted{ref: "a", requestID: ""}), "status", "status a"},
		{quoting(quoted{ref: "b", requestID: ""}), "yes", "b: yes"},
		{quoting(quoted{ref: "b", requestID: "r1"}), "yes", "b: allow r1 true"},
		{quoting(quoted{ref: "b", requestID: "r1"}), "@b yes", "b: allow r1 true"},
		{quoting(quoted{ref: "b", requestID: "r1"}), "@a yes", "a: yes"},
		{choosing, " 1\n", "new codex ghost: kept; spend"},
		{choosing, "Cla ude", "new claude ghost: kept; spend"},
		{choosing, "CANCEL", "cancelled; spend"},
		{choosing, "3", "a: 3"},
		{choosing, "@other newer", "choice_needed; keep newer"},
	} {
		if got := outline(test.situation.decide(chat.Message{Text: test.text})); got != test.want {
			t.Errorf("%.40q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestWhatFollowsATryAtThePane(t *testing.T) {
	failed := errors.New("tmux failed")
	for _, test := range []struct {
		staleness       agent.Staleness
		err             error
		strict, lenient step
	}{
		{agent.Usable, nil, awaitReceipt, awaitReceipt},
		{agent.NoPane, nil, resumeStale, resumeStale},
		{agent.SeveralOpen, nil, resumeStale, resumeStale},
		{agent.Usable, pane.ErrStale, resumeStale, resumeStale},
		{agent.Usable, pane.ErrOtherProgram, resumeStale, resumeStale},
		{agent.Usable, pane.ErrDialog, reportMenu, reportMenu},
		{agent.Usable, pane.ErrDraft, reportFailure, reportFailure},
		{agent.Usable, failed, reportFailure, resumeInstead},
		{agent.Usable, pane.ErrUnconfirmed, reportUnconfirmed, reportUnconfirmed},
	} {
		if nextStep(test.staleness, test.err, true) != test.strict || nextStep(test.staleness, test.err, false) != test.lenient {
			t.Errorf("wrong step for %+v", test)
		}
	}
}

func TestAQuoteNamesItsSessionByItsText(t *testing.T) {
	request := announce(agent.Notice{Ref: "job", RequestID: "4f2a9c", At: time.Now()}).Answer
	for text, want := range map[string]quoted{
		request.Tag() + request.Text:    {ref: "job", requestID: "4f2a9c"},
		repeatLead + "[@job] Delivered": {ref: "job"},
		"@job what I wrote myself":      {ref: "job"},
		"• @job: claude in app":         {},
		"Which session? @a, @b":         {},
		"[@not a tag] x":                {},
	} {
		if got := readTag(text); got != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestOnlyOldNoticesThatWereDealtWithAreDropped(t *testing.T) {
	now := time.Now()
	old, fresh := agent.Notice{At: now.Add(-5 * time.Hour)}, agent.Notice{At: now.Add(-time.Minute)}
	session := func(awaiting bool, seen time.Time) agent.Session {
		return agent.Session{Record: agent.Record{Awaiting: awaiting, SeenAt: seen}}
	}
	if outdated(fresh, session(false, now)) || outdated(old, session(true, old.At)) {
		t.Error("news was dropped")
	}
	if !outdated(old, session(false, old.At)) || !outdated(old, session(true, now)) {
		t.Error("an old notice was kept")
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"@a b", "new x: y", "/status@bot @a", "@: x", "[@a] Permission request 1", "\xff\x1b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := scene("a")
		s.quoted = readTag(text)
		if j := s.decide(chat.Message{Text: text}).Job; j != nil {
			if j.Text == "" || strings.ContainsFunc(j.Text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
				t.Errorf("%q would be typed", j.Text)
			}
		}
	})
}
