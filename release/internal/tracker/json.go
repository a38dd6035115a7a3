package tracker

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"devtool/internal/errs"
)

// ghDefaultLimit is where `gh issue list` stops, silently.
const ghDefaultLimit = 30

// looseString is a string, a number, or an object with a name or a title.
type looseString string

func (w *looseString) UnmarshalJSON(data []byte) error {
	var named struct{ Name, Title string }
	switch data[0] {
	case '{':
		err := json.Unmarshal(data, &named)
		*w = looseString(cmp.Or(named.Name, named.Title))
		return err
	case '"', 'n':
		return json.Unmarshal(data, (*string)(w))
	}
	return json.Unmarshal(data, (*json.Number)(w))
}

type jsonIssue struct {
	Number, Key, IID, ID looseString
	Title                string
	State, Status        looseString
	Closed               bool
	Labels               json.RawMessage
	Milestone            looseString
	URL                  string
	HTMLURL              string          `json:"html_url"`
	PullRequest          json.RawMessage `json:"pull_request"`
}

// decodeIssues takes a list, several (as `gh api --paginate` prints), or an issue on each line.
func decodeIssues(text []byte) (items []jsonIssue, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return items, nil
		}
		if err != nil {
			return nil, err
		}
		if value[0] != '[' {
			value = fmt.Appendf(nil, "[%s]", value)
		}
		var more []jsonIssue
		if err := json.Unmarshal(value, &more); err != nil {
			return nil, err
		}
		items = append(items, more...)
	}
}

func parseJSON(name string, text []byte) (Export, error) {
	items, err := decodeIssues(text)
	if err != nil {
		return Export{}, badJSON(name, text, err)
	}
	export := Export{MayBeCut: len(items) == ghDefaultLimit}
	for i, item := range items {
		var labels []looseString
		if json.Unmarshal(item.Labels, &labels) != nil {
			return Export{}, errs.Errorf(`%s: issue %d has no list of "labels"`, name, i+1).WithHint("write the file with `%s`", GHCommand)
		}
		if bytes.HasPrefix(item.PullRequest, []byte("{")) {
			continue
		}
		issue := Issue{
			ID:         string(cmp.Or(item.Number, item.Key, item.IID, item.ID, looseString(fmt.Sprint("at position ", i+1)))),
			Title:      item.Title,
			URL:        cmp.Or(item.HTMLURL, item.URL),
			Milestones: []string{string(item.Milestone)},
		}
		for _, label := range labels {
			issue.Labels = append(issue.Labels, string(label))
		}
		if item.Closed {
			item.State = "closed"
		}
		export.add(issue, string(cmp.Or(item.State, item.Status)))
	}
	return export, nil
}

func badJSON(name string, text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		name = fmt.Sprintf("%s:%d", name, 1+bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n")))
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("found %s for %s", mismatch.Value, cmp.Or(mismatch.Field, "an issue"))
	}
	return errs.Errorf("%s: not a list of issues: %w", name, err).WithHint("write it with `%s`", GHCommand)
}
