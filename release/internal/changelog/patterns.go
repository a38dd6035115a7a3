package changelog

import (
	"regexp"
	"strings"
	"sync"

	"devtool/release/internal/version"
)

type patternSet struct {
	version     *regexp.Regexp
	versionList *regexp.Regexp // of modules that are released together
	date        *regexp.Regexp // with dots, so that it looks like a version

	asciiDocHeading *regexp.Regexp
	htmlHeading     *regexp.Regexp
	// "1.2.3 (2026-01-02)", "**Version 1.2.3**", Debian's "app (1.2.3) unstable; ...", but no sentence.
	plainHeading *regexp.Regexp
	versionFirst *regexp.Regexp // a heading that is about its version, unlike "Upgrading from 1.2.3"
	unreleased   *regexp.Regexp // a heading without its date yet

	linkTarget  *regexp.Regexp // may hold other versions, as in compare/v1.2.2...v1.2.3
	filler      *regexp.Regexp // a line that tells of no change
	placeholder *regexp.Regexp // a line that stands where the date will be
	comment     *regexp.Regexp
}

var patterns = sync.OnceValue(func() patternSet {
	const (
		beforeVersion = `(?i)^[\s*_\[]*(?:(?:version|release|changes in|what's new in|\d{4}-\d\d-\d\d)[\s:,*_\[(-]+)*`
		debianPackage = `(?:[\w.+-]+ \()?`
		afterVersion  = `[*_\])]*(?:\s*$|\s*[-–—:/(,\[]|\s+(?:\d|unreleased|\w+;))`
		dateLabel     = `(?:(?:released?|date|release date|released on)[\s\pP]+)?`
		awaited       = `[(\[-] *(?:pending|upcoming|wip)[ )\]]*$` // in the date's place, unlike "Pending deprecations"
		notReleased   = `unreleased|not (?:yet )?released|tb[ad]`
	)
	fillers := []string{
		`[\s\pP=~^+]*`,           // punctuation
		`\s*\[[^\]]+\]:\s*\S+.*`, // a link definition
		`\.\. _.*`,               // the same in reStructuredText
		`\s*(?:</?\w[^>]*>\s*)+`, // HTML tags
		`[*_]*(?:added|changed|deprecated|removed|fixed|security)[*_:]*`,
	}
	return patternSet{
		version:         regexp.MustCompile(`(?:^|[^\d.])(` + version.Pattern + `)`),
		versionList:     regexp.MustCompile(version.Pattern + `(?:/v?` + version.Pattern + `)+`),
		date:            regexp.MustCompile(`^(\d{4}\.\d\d?\.\d\d?|\d\d?\.\d\d?\.\d{4})$`),
		asciiDocHeading: regexp.MustCompile(`^(={1,6})\s+(\S.*)`),
		htmlHeading:     regexp.MustCompile(`^<[hH]([1-6])[^>]*>(\S.*)`),
		plainHeading:    regexp.MustCompile(beforeVersion + debianPackage + `v?` + version.Pattern + afterVersion),
		versionFirst:    regexp.MustCompile(beforeVersion + `v?\d+\.\d`),
		unreleased:      regexp.MustCompile(`(?i)\b(?:` + notReleased + `|in development|yyyy-mm-dd|\d{4}-(?:\d\d|xx)-xx)\b|` + awaited),
		linkTarget:      regexp.MustCompile(`\]\([^)]*\)|<[^>]*>|https?://\S+`),
		filler:          regexp.MustCompile(`(?i)^(?:` + strings.Join(fillers, "|") + `)$`),
		placeholder:     regexp.MustCompile(`(?i)^[\s\pP]*` + dateLabel + `(?:` + notReleased + `|todo)[\s\pP]*$`),
		comment:         regexp.MustCompile(`(?s)<!--.*?-->`),
	}
})
