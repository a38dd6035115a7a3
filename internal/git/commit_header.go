package git

import (
	"bytes"
	"context"
	"strconv"
	"strings"
	"time"
)

// CommitHeader is the text that a commit carries besides its message.
type CommitHeader struct {
	Author, Committer string // each as "Name <address>"
	Authored          time.Time
	MergedTags        []string // each signed tag that was merged, whole
}

// CommitHeader reads a commit's.
func (o *Objects) CommitHeader(id ID) (h CommitHeader, err error) {
	raw, err := o.Read(id)
	header, _, _ := bytes.Cut(raw, []byte("\n\n"))
	field := ""
	for line := range strings.Lines(string(header)) {
		name, value, _ := strings.Cut(line, " ")
		if name != "" { // a line that starts with a space goes on with the field before
			field = name
		}
		switch {
		case name == "author":
			h.Author, h.Authored = ParseIdentity(value)
		case name == "committer":
			h.Committer, _ = ParseIdentity(value)
		case name == "mergetag":
			h.MergedTags = append(h.MergedTags, value)
		case field == "mergetag":
			h.MergedTags[len(h.MergedTags)-1] += value
		}
	}
	return h, err
}

// ParseIdentity splits "Name <address> SECONDS ZONE".
func ParseIdentity(line string) (identity string, when time.Time) {
	end := strings.LastIndexByte(line, '>') + 1
	seconds, _, _ := strings.Cut(strings.TrimSpace(line[end:]), " ")
	unix, _ := strconv.ParseInt(seconds, 10, 64) // a broken date counts as long ago
	return line[:end], time.Unix(unix, 0)
}

// OwnIdentities gives the author and committer that a new commit would have.
func (r *Repo) OwnIdentities(ctx context.Context) (identities []string) {
	for _, variable := range []string{"GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"} {
		if line, err := r.line(ctx, "var", variable); err == nil { // it fails where none is set
			identity, _ := ParseIdentity(line)
			identities = append(identities, identity)
		}
	}
	return identities
}
