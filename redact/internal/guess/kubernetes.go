package guess

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// manifestReach is how far from its kind a manifest's data is looked for.
const manifestReach = 64 << 10

// findSecretData finds the values of the Secret whose kind an anchor is in, whatever their keys are called.
func findSecretData(s search, anchor match.Span) {
	before := ascii.LineBefore(s.Data, anchor.End)
	isJSON := ascii.EndsWith(before, `"kind": "Secret"`) || ascii.EndsWith(before, `"kind":"Secret"`)
	isYAML := ascii.EndsWith(before, "kind: Secret") && !ascii.Alnum.At(s.Data, anchor.End)
	if !isJSON && !isYAML {
		return
	}
	if isJSON && bytes.ContainsAny(before, "{}") {
		s.reportDataOnLine(anchor)
		return
	}
	inData := false
	members := memberIndent(before)
	for line := range ascii.Lines(s.Data, objectStart(s.Data, anchor.Start, members), anchor.End+manifestReach) {
		switch {
		case line.Text[0] == '#':
		case line.Start > anchor.End && endsObject(line, members):
			return
		case line.Indent <= members:
			inData = isDataKey(line.Text)
		case inData:
			s.reportEntry(line.Start)
		}
	}
}

// memberIndent is the column of a line's key, which the dash of a list's item moves on.
func memberIndent(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t-")) }

func endsObject(line ascii.Line, members int) bool {
	return line.Indent < members || ascii.HasAt(line.Text, 0, "---") || ascii.HasAt(line.Text, 0, "```")
}

// objectStart finds the first line of the object that has a member at a place.
func objectStart(data []byte, member, members int) int {
	floor := max(0, member-manifestReach)
	for end := member; end > floor; {
		start := floor + bytes.LastIndexByte(data[floor:end], '\n') + 1
		for line := range ascii.Lines(data, start, end) {
			if endsObject(line, members) {
				return start
			}
		}
		end = start - 1
	}
	return floor
}

func isDataKey(line []byte) bool {
	const keys ascii.List = ` data: stringData: "data": "stringData": `
	return keys.Starts(string(bytes.TrimPrefix(line, []byte("- "))))
}

// reportDataOnLine handles a Secret in JSON on one line, as kubectl keeps it in an annotation.
func (s search) reportDataOnLine(kind match.Span) {
	const reach = 4 << 10
	floor := max(0, kind.Start-reach)
	start := floor + bytes.LastIndexByte(s.Data[floor:kind.Start], '\n') + 1
	line, _, _ := bytes.Cut(s.Data[start:min(len(s.Data), kind.End+reach)], []byte("\n"))
	for _, key := range []string{`"data":{`, `"data": {`, `"stringData":{`, `"stringData": {`} {
		head, rest, _ := bytes.Cut(line, []byte(key))
		entries, _, _ := bytes.Cut(rest, []byte("}"))
		at := start + len(head) + len(key)
		for entry := range bytes.SplitAfterSeq(entries, []byte(",")) {
			s.reportEntry(ascii.Blank.Skip(s.Data, at, len(entry)))
			at += len(entry)
		}
	}
}

// reportEntry judges one "key: value" of a Secret's data.
func (s search) reportEntry(at int) {
	start := ascii.Quote.Skip(s.Data, at, 1)
	end := (ascii.Base64URL | ascii.Dot).Skip(s.Data, start, ascii.LineReach)
	colon := ascii.Quote.Skip(s.Data, end, 1)
	if ascii.ByteAt(s.Data, colon) != ':' {
		return
	}
	at = ascii.Blank.Skip(s.Data, colon+1, assignment.Padding)
	value, quoted := assignment.QuotedAt(s.Data, at)
	if !quoted {
		value = match.Span{Start: at, End: ascii.Visible.Skip(s.Data, at, manifestReach)}
	}
	c := candidate{span: value, name: s.Data[start:end], kind: naming.Of(s.Data[start:end])}
	meant := meantValue(s.Bytes(value))
	switch {
	case len(meant) < shortestToken, literal.IsStandIn(s.Bytes(value)), literal.IsStandIn(meant):
		return
	case !literal.IsMachineMade(meant, shortestGenerated) && !literal.IsChosenPassword(meant):
		return
	case naming.Describes(c.name):
		c.kind = naming.Faint
	case c.kind == naming.Plain:
		c.kind = naming.Secret
	case c.kind == naming.Faint:
		c.kind = naming.Key
	}
	s.report(c)
}

// isSealed reports whether a name is among the ciphertexts of a SealedSecret.
func isSealed(data []byte, name int) bool {
	floor := max(0, name-manifestReach)
	key := bytes.LastIndex(data[floor:name], []byte("encryptedData"))
	if key < 0 {
		return false
	}
	key += floor
	indent := ascii.IndentAt(data, key)
	for line := range ascii.Lines(data, key, name+1) {
		if line.Start > key && line.Indent <= indent {
			return false
		}
	}
	return true
}
