package gitleaks

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"devtool/redact/internal/match"
)

// requirement is another rule that must match near a composite rule.
type requirement struct {
	requiredEntry
	regex *regexp.Regexp
}

func requirements(e ruleEntry, all []ruleEntry) (required []requirement, err error) {
	for _, entry := range e.Required {
		i := slices.IndexFunc(all, func(r ruleEntry) bool { return r.ID == entry.ID && r.Regex != "" })
		if i < 0 {
			return nil, fmt.Errorf("required: there is no rule %q with a regex", entry.ID)
		}
		regex, err := regexp.Compile(all[i].Regex)
		if err != nil {
			return nil, fmt.Errorf("required: rule %q: %w", entry.ID, err)
		}
		required = append(required, requirement{entry, regex})
	}
	return required, nil
}

func (r requirement) met(t *match.Text, primary match.Span) bool {
	near := around(t, primary)
	text, at := t.Bytes(near), primary.Start-near.Start
	column := func(at int) int { return at - bytes.LastIndexByte(text[:at], '\n') }
	return slices.ContainsFunc(r.regex.FindAllIndex(text, -1), func(other []int) bool {
		lines := bytes.Count(text[min(at, other[0]):max(at, other[0])], []byte("\n"))
		columns := column(at) - column(other[0])
		return (r.WithinLines == nil || lines <= *r.WithinLines) && (r.WithinColumns == nil || max(columns, -columns) <= *r.WithinColumns)
	})
}
