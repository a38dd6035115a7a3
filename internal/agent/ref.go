package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"devtool/internal/errs"
	"devtool/internal/words"
)

const (
	// MinPrefix is the shortest start of an id that is taken for it.
	MinPrefix = 6
	refLength = 8
	// timedRefLength covers the clock at the start of a version 7 UUID: all
	// sessions of one minute share their first eight characters.
	timedRefLength = 13
	maxAlias       = 64
)

// ErrNoSession means that a ref names nothing.
var ErrNoSession = errors.New("no such session")

// AmbiguousError means that a ref fits several sessions.
type AmbiguousError struct {
	Ref        string
	Candidates []string
}

func (e *AmbiguousError) Error() string {
	const shown = 10
	names := strings.Join(e.Candidates[:min(len(e.Candidates), shown)], ", ")
	if len(e.Candidates) > shown {
		names += ", …"
	}
	return fmt.Sprintf("%s is ambiguous: it fits %s", e.Ref, names)
}

// Alias is the form of a label that can follow an "@", or "" if it has none.
func Alias(label string) string {
	parts := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' && r != '.'
	})
	alias := []rune(strings.Join(parts, "-"))
	return strings.Trim(string(alias[:min(len(alias), maxAlias)]), "-.")
}

// assignRefs gives each session its alias, or else a start of its key that no other shares.
// Its id would not do: a runtime that picks its own tells it only after the ref has been shown.
func assignRefs(sessions []Session) {
	// In this order, the names that start most like one are its neighbours.
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Compare(a.Key, b.Key) })
	for i := range sessions {
		name := sessions[i].Key
		length := shortestRef(name)
		if i > 0 {
			length = max(length, sharedPrefix(name, sessions[i-1].Key)+1)
		}
		if i+1 < len(sessions) {
			length = max(length, sharedPrefix(name, sessions[i+1].Key)+1)
		}
		sessions[i].Ref = cmp.Or(sessions[i].Alias, name[:min(length, len(name))])
	}
}

// shortestRef is how much of a name its ref has at least. Only a UUID is shortened.
func shortestRef(name string) int {
	const versionIndex = len("00000000-0000-")
	switch {
	case uuid.Validate(name) != nil:
		return len(name)
	case name[versionIndex] == '7':
		return timedRefLength
	}
	return refLength
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// Resolve finds the session that ref names: an id, an alias, a worker, or a
// unique start of an id, in that order. Phones capitalise, so case is ignored.
func (s *Sessions) Resolve(ctx context.Context, ref string) (Session, error) {
	ref = strings.TrimPrefix(ref, "@")
	known, err := s.Known()
	if err != nil {
		return Session{}, err
	}
	isID := func(c Session) bool { return strings.EqualFold(c.ID, ref) || strings.EqualFold(c.Key, ref) }
	isAlias := func(c Session) bool { return c.Alias != "" && c.Alias == Alias(ref) }
	for _, match := range []func(Session) bool{isID, isAlias} {
		if i := slices.IndexFunc(known, match); i >= 0 && ref != "" {
			return known[i], nil
		}
	}
	if session, found, err := s.ofWorker(ctx, ref, known); found || err != nil {
		return session, err
	}
	matches, err := s.withPrefix(ctx, ref)
	if i := slices.IndexFunc(matches, isID); i >= 0 {
		matches = matches[i : i+1]
	}
	switch {
	case err != nil:
		return Session{}, err
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) == 0:
		return Session{}, noSession(ref, known)
	}
	ambiguous := &AmbiguousError{Ref: ref}
	for _, match := range matches {
		ambiguous.Candidates = append(ambiguous.Candidates, match.Ref)
	}
	return Session{}, errs.Refusef("%w", ambiguous).WithHint("give more of the id")
}

// withPrefix reads only the transcripts whose names fit.
func (s *Sessions) withPrefix(ctx context.Context, ref string) ([]Session, error) {
	if err := s.identify(ctx); err != nil {
		return nil, err
	}
	known, err := s.Known()
	var disk []Session
	for _, r := range s.runtimes {
		fitting := slices.DeleteFunc(r.transcripts(), func(t transcript) bool { return !abbreviates(ref, t.id) })
		disk = append(disk, r.readAll(fitting)...)
	}
	all := nameAndSort(merge(known, disk))
	return slices.DeleteFunc(all, func(c Session) bool { return !abbreviates(ref, c.ID) && !abbreviates(ref, c.Key) }), err
}

// abbreviates reports whether ref is id, or enough of its start, in any case.
func abbreviates(ref, id string) bool {
	if strings.EqualFold(id, ref) {
		return true
	}
	return len(ref) >= MinPrefix && len(id) > len(ref) && strings.EqualFold(id[:len(ref)], ref)
}

func noSession(ref string, known []Session) error {
	err := errs.Refusef("%w: %s", ErrNoSession, ref)
	var refs []string
	for _, session := range known {
		refs = append(refs, session.Ref)
	}
	if meant := words.Nearest(ref, refs); meant != "" {
		return err.WithHint("did you mean @%s?", meant)
	}
	return err
}

// withRef gives a session the ref that it would have if there were no other.
func withRef(session Session) Session {
	alone := []Session{session}
	assignRefs(alone)
	return alone[0]
}
