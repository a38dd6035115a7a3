package naming

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"devtool/internal/errs"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })

// Values fill a template's {placeholders}, by name.
type Values map[string]string

// Check fails if template has a placeholder other than those named.
func Check(template string, names ...string) error {
	for _, found := range placeholder().FindAllString(template, -1) {
		if !slices.Contains(names, found[1:len(found)-1]) {
			return errs.Errorf("%s is not a placeholder", found).WithHint("the placeholders are {%s}", strings.Join(names, "}, {"))
		}
	}
	return nil
}

// Fill puts the values in. What a value holds is never taken for a placeholder.
func (v Values) Fill(template string) string {
	return placeholder().ReplaceAllStringFunc(template, func(found string) string { return v[found[1:len(found)-1]] })
}

// Name is Fill for a branch or folder: an empty value takes one separator with
// it, so that "{issue}-{slug}" without a slug is "123".
func (v Values) Name(template string) string {
	for _, found := range placeholder().FindAllString(template, -1) {
		if v[found[1:len(found)-1]] == "" {
			before, after, _ := strings.Cut(template, found)
			template = closeGap(before, after)
		}
	}
	return v.Fill(template)
}

func closeGap(before, after string) string {
	for _, separator := range []string{"-", "_", "/"} {
		if trimmed, ok := strings.CutSuffix(before, separator); ok {
			return trimmed + after
		}
		if trimmed, ok := strings.CutPrefix(after, separator); ok {
			return before + trimmed
		}
	}
	return before + after
}

// Number writes an issue's number for Values; 0 is none.
func Number(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
