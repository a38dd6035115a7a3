package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Tag is a tag, annotated or not, with the commit that it leads to.
type Tag struct {
	Name      string
	Commit    ID
	Committed time.Time
}

// Tags lists the tags of commits.
func (r *Repo) Tags(ctx context.Context) ([]Tag, error) { return r.tags(ctx) }

// TagsBehind lists the tags of a commit and its ancestors.
func (r *Repo) TagsBehind(ctx context.Context, id ID) ([]Tag, error) {
	return r.tags(ctx, "--merged="+string(id))
}

func (r *Repo) tags(ctx context.Context, filter ...string) ([]Tag, error) {
	const format = "--format=%(refname:lstrip=2) %(if)%(*objectname)" +
		"%(then)%(*objectname) %(*committerdate:unix)" + // an annotated tag
		"%(else)%(objectname) %(committerdate:unix)%(end)"
	out, err := r.output(ctx, slices.Concat([]string{"for-each-ref", format}, filter, []string{"refs/tags"})...)
	var tags []Tag
	for _, line := range records(out, "\n") {
		fields := strings.Fields(line)
		if len(fields) < 2 {
			return nil, unexpected("for-each-ref", line)
		}
		tag := Tag{Name: fields[0], Commit: ID(fields[1])}
		if len(fields) > 2 {
			seconds, _ := strconv.ParseInt(fields[2], 10, 64) // git accepts commits with a broken date
			tag.Committed = time.Unix(seconds, 0)
		} else if tag.Commit, err = r.Lookup(ctx, fields[1]+"^{commit}"); err != nil { // a tag of a tag, or of a blob
			return nil, err
		}
		if tag.Commit != "" {
			tags = append(tags, tag)
		}
	}
	return tags, err
}
