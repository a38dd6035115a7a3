package git

import (
	"context"
	"strings"
)

// Commit is a commit's place in history and what its author wrote.
type Commit struct {
	ID, Tree    ID
	Parents     []ID // none at the edge of a shallow clone
	Author      string
	AuthorEmail string
	Subject     string
	Body        string
}

// Log lists the commits that head has and since lacks, parents before their
// children. With no since, that is all of head's history.
func (r *Repo) Log(ctx context.Context, since, head ID) ([]Commit, error) {
	const (
		format = "--format=%x00%T%x00%P%x00%an%x00%ae%x00%s%x00%b%x00"
		width  = 7 // git's own header, and the format's six fields
	)
	// rev-list, unlike log, is deaf to settings such as log.showSignature.
	args := []string{"rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", format, string(head)}
	if since != "" {
		args = append(args, "^"+string(since))
	}
	out, err := r.output(ctx, append(args, "--")...)
	if err != nil {
		return nil, err
	}
	fields := records(out, "\x00")
	commits := make([]Commit, 0, len(fields)/width)
	for ; len(fields) >= width; fields = fields[width:] {
		id, ok := strings.CutPrefix(strings.TrimSpace(fields[0]), "commit ")
		if !ok {
			return nil, unexpected("rev-list", fields[0])
		}
		commits = append(commits, Commit{
			ID: ID(id), Tree: ID(fields[1]), Parents: parseIDs(fields[2]),
			Author: fields[3], AuthorEmail: fields[4], Subject: fields[5], Body: fields[6],
		})
	}
	return commits, nil
}

// Author is "Name <address>" as git would record it in a commit made now.
func (r *Repo) Author(ctx context.Context) (string, error) {
	ident, err := r.line(ctx, "var", "GIT_AUTHOR_IDENT")
	return ident[:strings.LastIndexByte(ident, '>')+1], err
}
