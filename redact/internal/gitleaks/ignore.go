package gitleaks

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// place is where a fingerprint points. Its rule is left out: the same secret
// goes by another id in the built-in rules.
type place struct {
	path string
	line int
}

func (c *Config) readIgnored(read Reader) error {
	text, err := read(ignoreName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	c.ignored = map[place][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		line, _, _ = strings.Cut(line, " #")
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if at, commit, ok := parseFingerprint(line); ok {
			c.ignored[at] = append(c.ignored[at], commit)
		} else { // not quoted: people paste the secret itself here
			c.notef("%s:%d: not a fingerprint ([COMMIT:]FILE:RULE:LINE), so it has no effect", ignoreName, i+1)
		}
	}
	return nil
}

func parseFingerprint(text string) (at place, commit string, ok bool) {
	fields := strings.Split(text, ":")
	if len(fields) < 3 {
		return place{}, "", false
	}
	line, err := strconv.Atoi(fields[len(fields)-1])
	fields = fields[:len(fields)-2] // the rule is not compared
	if len(fields) > 1 && isCommit(fields[0]) {
		commit, fields = fields[0], fields[1:]
	}
	file := strings.ReplaceAll(strings.Join(fields, ":"), `\`, "/")
	return place{path.Clean(file), line}, commit, err == nil && line >= 0
}

func isCommit(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func (c *Config) isIgnored(f Finding) bool {
	commits := c.ignored[place{f.Path, f.Line}]
	return slices.Contains(commits, "") || hasCommit(commits, f.Commit)
}
