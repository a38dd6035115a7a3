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
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_' && r != '.'
	})
	alias := []rune(strings.Join(words, "-"))
	return strings.Trim(string(alias[:min(len(alias), maxAlias)]), "-.")
}

func (r Record) longName() string { return cmp.Or(r.ID, r.Key) }

// assignRefs gives each session its alias, or else a start of its id that no other shares.
func assignRefs(sessions []Session) {
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Compare(a.longName(), b.longName()) })
	for i := range sessions {
		name, length := sessions[i].longName(), refLength
		if uuid.Validate(name) != nil {
			length = len(name)
		} else if name[14] == '7' {
			length = timedRefLength
		}
		for _, j := range []int{i - 1, i + 1} {
			for j >= 0 && j < len(sessions) && length < len(name) && strings.HasPrefix(sessions[j].longName(), name[:length]) {
				length++
			}
		}
		sessions[i].Ref = cmp.Or(sessions[i].Alias, name[:length])
	}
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
	begins := func(id string) bool {
		return strings.EqualFold(id, ref) || len(ref) >= MinPrefix && len(id) > len(ref) && strings.EqualFold(id[:len(ref)], ref)
	}
	matches, err := s.withPrefix(ctx, begins)
	if i := slices.IndexFunc(matches, isID); i >= 0 {
		matches = matches[i : i+1]
	}
	switch {
	case err != nil:
		return Session{}, err
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) == 0:
		return Session{}, missing(ref, known)
	}
	ambiguous := &AmbiguousError{Ref: ref}
	for _, match := range matches {
		ambiguous.Candidates = append(ambiguous.Candidates, match.Ref)
	}
	return Session{}, errs.Refusef("%w", ambiguous).WithHint("give more of the id")
}

// withPrefix reads only the transcripts whose names fit.
func (s *Sessions) withPrefix(ctx context.Context, begins func(id string) bool) ([]Session, error) {
	if err := s.identify(ctx); err != nil {
		return nil, err
	}
	known, err := s.Known()
	var disk []Session
	for _, r := range s.runtimes {
		disk = append(disk, r.readAll(slices.DeleteFunc(r.transcripts(), func(t transcript) bool { return !begins(t.id) }))...)
	}
	return slices.DeleteFunc(finish(merge(known, disk)), func(c Session) bool { return !begins(c.longName()) && !begins(c.Key) }), err
}

func missing(ref string, known []Session) error {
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
