package relay

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"devtool/internal/agent"
)

// maxLabel keeps a sentence that starts with "new" and has a colon from becoming a session.
const maxLabel = 64

type verb int

const (
	verbReply verb = iota // ref is "" for a bare one
	verbHelp
	verbList
	verbStatus
	verbNew
)

// command is what a message asks for.
type command struct {
	verb verb
	ref  string // for verbNew, the label
	text string
}

// parse reads a message. One that quotes a session's message is a reply to it,
// even if it starts with "new".
func parse(text string, quotesSession bool) command {
	text = stripControls(text)
	word, rest := cutWord(text)
	if ref, ok := strings.CutPrefix(word, "@"); ok {
		ref = strings.TrimRight(ref, ":,")
		if rest == "" {
			return command{verb: verbStatus, ref: ref}
		}
		if ref != "" {
			return command{verb: verbReply, ref: ref, text: rest}
		}
	}
	if c, ok := parseVerb(word, rest, quotesSession); ok {
		return c
	}
	return command{verb: verbReply, text: text}
}

// parseVerb reports whether word is meant as a command. Without a slash it may
// just start a sentence, so the rest must have the command's own shape.
func parseVerb(word, rest string, quotesSession bool) (command, bool) {
	name, slashed := strings.CutPrefix(strings.ToLower(word), "/")
	if slashed {
		name, _, _ = strings.Cut(name, "@") // in a group: /list@the_bot
	}
	switch name {
	case "help", "?":
		return command{verb: verbHelp}, rest == ""
	case "start":
		return command{verb: verbHelp}, slashed
	case "list":
		return command{verb: verbList}, rest == ""
	case "status":
		ref, hasAt := strings.CutPrefix(rest, "@")
		isOneWord := !strings.ContainsFunc(rest, unicode.IsSpace)
		return command{verb: verbStatus, ref: ref}, isOneWord && (rest == "" || hasAt || slashed)
	case "new":
		label, prompt, hasColon := strings.Cut(rest, ":")
		hasLabel := hasColon && !strings.Contains(label, "\n") && utf8.RuneCountInString(label) <= maxLabel
		return command{verb: verbNew, ref: strings.TrimSpace(label), text: trimLead(prompt)}, slashed || hasLabel && !quotesSession
	}
	return command{}, false
}

// stripControls keeps lines and tabs, and drops what a terminal would take for keys.
func stripControls(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\uFFFD"))
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], trimLead(text[i:])
	}
	return text, ""
}

// trimLead drops the space before a text, but not the indentation of one that starts on a new line.
func trimLead(text string) string {
	return strings.TrimLeft(strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) }), "\n")
}

// normalizeReply is text without case, spacing, or the full stop that a phone adds.
func normalizeReply(text string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(text), "")), ".!")
}

const cancelChoice = "cancel"

// choiceIn reads an answer to the pending choice: a runtime, cancelChoice or "".
func choiceIn(text string) string {
	switch word := normalizeReply(text); word {
	case "1", "codex":
		return "codex"
	case "2", "claude":
		return "claude"
	case cancelChoice:
		return word
	}
	return ""
}

// verdictIn reads an answer to a permission request.
func verdictIn(text string) (allow, ok bool) {
	word := normalizeReply(text)
	allow = slices.Contains([]string{"y", "yes", "approve", "allow"}, word)
	return allow, allow || slices.Contains([]string{"n", "no", "deny", "reject"}, word)
}

const requestLead = "Permission request "

// quoted is the session, the request and the menu that a message's quote is about.
type quoted struct{ ref, requestID, menu string }

// sessionOfStart is the session that the first part of a long text names, or "".
func sessionOfStart(text string, quotesSession bool) string {
	switch c := parse(text, quotesSession); c.verb {
	case verbNew:
		return agent.Alias(c.ref)
	case verbReply:
		return c.ref
	}
	return ""
}

// readTag reads the start of a message of ours, or of the user's own "@ref TEXT".
func readTag(text string) quoted {
	if tagged, ok := strings.CutPrefix(strings.TrimPrefix(text, repeatLead), "[@"); ok {
		ref, rest, closed := strings.Cut(tagged, "] ")
		if !closed || strings.ContainsFunc(ref, unicode.IsSpace) {
			return quoted{}
		}
		q := quoted{ref: ref}
		if id, ok := strings.CutPrefix(rest, requestLead); ok {
			q.requestID, _ = cutWord(id)
		}
		return q
	}
	if c := parse(text, true); c.verb == verbReply {
		return quoted{ref: c.ref}
	}
	return quoted{}
}
