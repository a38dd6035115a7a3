package relay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
)

// MaxMessage is the size limit on a message that comes in.
const MaxMessage = 1 << 20

// situation is all that a decision may ask. Nothing in this file acts: it only
// says, as an entry, what is to be done.
type situation struct {
	pending *PendingChoice
	quoted  quoted
	runtime string // of a new session
	dir     string // of a new session
	now     time.Time

	resolve  func(ref string) (agent.Session, error)
	waiting  func() ([]agent.Session, error)
	list     func() (entry, error)
	describe func(agent.Session) entry
}

func say(a *Answer) entry { return entry{Answer: a} }

func failure(err error) entry {
	if _, ambiguous := errors.AsType[*agent.AmbiguousError](err); ambiguous {
		return say(answerf(Ambiguous, "Nothing was sent: @%s", errorText(err)))
	}
	return say(answerf(Failed, "Nothing was sent: %s", errorText(err)))
}

func (s situation) decide(m chat.Message) entry {
	if len(m.Text) > MaxMessage {
		return say(answerf(Refused, "Nothing was sent: the message is larger than the limit of %d MiB.", MaxMessage>>20))
	}
	if m.Continues != "" { // whatever it starts with, it is no command
		return s.reply(command{ref: sessionOfStart(m.Continues, s.quoted.ref != ""), text: stripControls(m.Text)}, m.Stamp)
	}
	if p := pickIn(m, s.quoted); p != nil {
		return s.pick(p)
	}
	if choice := choiceIn(m.Text); choice != "" && s.pending != nil {
		return s.choose(choice)
	}
	c := parse(m.Text, s.quoted.ref != "")
	ref := cmp.Or(c.ref, s.quoted.ref)
	switch {
	case c.verb == verbHelp:
		return say(answerf(Info, "%s", helpText))
	case c.verb == verbList, c.verb == verbStatus && ref == "":
		e, err := s.list()
		if err != nil {
			return failure(err)
		}
		return e
	case c.verb == verbStatus:
		return s.status(ref)
	case c.verb == verbNew:
		return s.start(c.ref, c.text)
	case c.text == "":
		return say(answerf(Refused, "Nothing was sent: only text can be passed on."))
	default:
		return s.reply(c, m.Stamp)
	}
}

func (s situation) pick(p *pick) entry {
	session, err := s.resolve(s.quoted.ref)
	if err != nil {
		return failure(err)
	}
	return entry{Job: &job{Session: session, Text: fmt.Sprint("option ", p.Number), Pick: p}}
}

func (s situation) choose(choice string) entry {
	if choice == cancelChoice {
		return entry{ClearPending: s.pending, Answer: answerf(Cancelled, "Cancelled. The message for @%s was dropped.", s.pending.Ref)}
	}
	session := agent.NewSession(choice, s.pending.Ref, cmp.Or(s.pending.Dir, s.dir))
	return entry{ClearPending: s.pending, Job: &job{Session: session, Text: s.pending.Text, Choice: s.pending}}
}

func (s situation) status(ref string) entry {
	session, err := s.resolve(ref)
	if errors.Is(err, agent.ErrNoSession) {
		return say(answerf(Refused, "There is no session @%s.%s", ref, suggestion(err)))
	}
	if err != nil {
		return failure(err)
	}
	return s.describe(session)
}

func subjectOf(session agent.Session) subject {
	return subject{Key: session.Key, Dirs: []string{session.Dir}}
}

func suggestion(err error) string {
	if hint := errs.Hint(err); hint != "" {
		return " (" + strings.ToUpper(hint[:1]) + hint[1:] + ")"
	}
	return ""
}

func (s situation) start(label, text string) entry {
	alias := agent.Alias(label)
	if alias == "" || text == "" {
		return say(answerf(Refused, "Nothing was started. Write it as: new LABEL: TEXT"))
	}
	if _, err := s.resolve(alias); err == nil {
		return say(answerf(Refused, "Nothing was started: @%s already names a session. Write to it, or choose another label.", alias))
	}
	return entry{Job: &job{Session: agent.NewSession(s.runtime, label, s.dir), Text: text}}
}

func (s situation) reply(c command, written chat.Stamp) entry {
	ref := cmp.Or(c.ref, s.quoted.ref)
	if ref == "" {
		waiting, err := s.waiting()
		if err != nil {
			return failure(err)
		}
		if len(waiting) != 1 {
			return askWhich(waiting)
		}
		return s.send(waiting[0], c, written)
	}
	session, err := s.resolve(ref)
	switch {
	case errors.Is(err, agent.ErrNoSession) && agent.Alias(ref) != "":
		choice := &PendingChoice{Ref: ref, Text: c.text, Dir: s.dir, CreatedAt: s.now}
		return entry{SavePending: choice, Answer: choice.question(choice.missing() + suggestion(err))}
	case errors.Is(err, agent.ErrNoSession):
		return say(answerf(Refused, "Nothing was sent: @%s cannot name a session.", ref))
	case err != nil:
		return failure(err)
	}
	return s.send(session, c, written)
}

func askWhich(waiting []agent.Session) entry {
	if len(waiting) == 0 {
		return say(answerf(Refused, "Nothing was sent: no session is waiting. Write @ref TEXT, or new LABEL: TEXT; list shows the sessions."))
	}
	var refs []string
	var about subject
	for _, session := range waiting {
		refs = append(refs, "@"+session.Ref)
		about.Dirs = append(about.Dirs, session.Dir)
	}
	text := fmt.Sprintf("Which session? These are waiting: %s. Nothing was sent: write it again as @ref TEXT, or as a reply.",
		strings.Join(refs, ", "))
	return entry{Answer: &Answer{Outcome: Ambiguous, Text: text}, About: about}
}

// send takes "yes" for a verdict only if it can be about a request: a yes that
// quotes an earlier question must not approve what was asked since.
func (s situation) send(session agent.Session, c command, written chat.Stamp) entry {
	j := &job{Session: session, Text: c.text}
	quotesIt := s.quoted.ref != "" && (c.ref == "" || slices.Contains([]string{session.Key, session.Ref}, s.quoted.ref))
	allow, isVerdict := verdictIn(c.text)
	switch {
	case isVerdict && quotesIt && s.quoted.requestID != "":
		j.Verdict = &verdict{Allow: allow, RequestID: s.quoted.requestID, Quoted: true}
	case isVerdict && !quotesIt && session.Request != nil:
		j.Verdict = &verdict{Allow: allow, RequestID: session.Request.ID, Written: written}
	}
	return entry{Job: j}
}
