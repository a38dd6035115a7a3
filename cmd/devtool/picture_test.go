package main

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	styleCode = regexp.MustCompile("\x1b\\[([0-9;]*)m")
	// unrepeatable is what differs from run to run: a session's ref, and how long it has waited.
	unrepeatable = regexp.MustCompile(`\b[0-9a-f]{8}\b|, \d+[sm]\)`)
)

// picture draws the screen that was captured last, up to its line "end", and compares
// that with a file in docs: `picture NAME`. With -update it writes the file.
func picture(ts *testscript.TestScript, _ bool, args []string) {
	screen := ts.ReadFile("stdout")
	screen = screen[:strings.LastIndex(screen, "end\n")]
	drawn := drawScreen(screen[:strings.LastIndexByte(screen, '\n')])
	path := filepath.Join(top, "docs", args[0])
	saved, _ := os.ReadFile(path) // a missing one is out of date
	switch {
	case unrepeatable.ReplaceAllString(string(saved), "") == unrepeatable.ReplaceAllString(drawn, ""):
	case *update:
		ts.Check(os.WriteFile(path, []byte(drawn), 0o644))
	default:
		ts.Fatalf("docs/%s is out of date; run `make docs`. The screen is now:\n%s", args[0], screen)
	}
}

// drawScreen makes an SVG of a terminal's lines.
func drawScreen(screen string) string {
	const columnWidth, lineHeight, margin = 8.4, 20, 16
	var body strings.Builder
	var style textStyle
	lines, columns := strings.Split(screen, "\n"), 0
	for i, line := range lines {
		columns = max(columns, utf8.RuneCountInString(strings.TrimRight(styleCode.ReplaceAllString(line, ""), " ")))
		fmt.Fprintf(&body, `<text x="%d" y="%d" xml:space="preserve">%s</text>`+"\n", margin, margin+(i+1)*lineHeight-5, style.draw(line))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" font-size="14" fill="#e6e6e6"
 font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace">
<rect width="100%%" height="100%%" rx="6" fill="#1c1f26"/>
%s</svg>
`, float64(columns)*columnWidth+2*margin+margin/2, len(lines)*lineHeight+2*margin, body.String())
}

// textStyle is the SVG attributes that a terminal's style codes have set.
type textStyle struct{ weight, colour string }

// draw gives a line as spans. A style lasts into the next line.
func (s *textStyle) draw(line string) (spans string) {
	codes := styleCode.FindAllStringSubmatch(line, -1)
	for i, text := range styleCode.Split(line, -1) {
		if text != "" {
			spans += "<tspan" + s.weight + s.colour + ">" + html.EscapeString(text) + "</tspan>"
		}
		if i < len(codes) {
			s.apply(codes[i][1])
		}
	}
	return spans
}

func (s *textStyle) apply(codes string) {
	colours := map[string]string{"31": "#f47c7c", "32": "#8fd18f", "33": "#e8c86e", "36": "#7ccfdc"}
	for code := range strings.SplitSeq(codes, ";") {
		switch {
		case code == "0", code == "":
			*s = textStyle{}
		case code == "1":
			s.weight = ` font-weight="bold"`
		case code == "2":
			s.weight = ` fill-opacity="0.6"`
		case code == "39":
			s.colour = ""
		case colours[code] != "":
			s.colour = ` fill="` + colours[code] + `"`
		}
	}
}
