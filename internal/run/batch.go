package run

import (
	"path/filepath"
	"strings"

	"devtool/internal/errs"
)

// On Windows, npm and code are batch files. cmd reads their arguments, and not by the rules
// that Go quotes them for: an & would start another command, and a second pair of quotes breaks the first.

func isBatchFile(program string) bool {
	extension := strings.ToLower(filepath.Ext(program))
	return extension == ".cmd" || extension == ".bat"
}

// cmdLine has cmd run a line as it stands. With /S it drops just the outer quotes.
func cmdLine(line string) string { return `cmd /D /V:OFF /S /C "` + line + `"` }

// batchLine is the command line that runs a batch file with each argument as one word.
func batchLine(program string, args []string) (string, error) {
	var words []string
	for _, word := range append([]string{program}, args...) {
		if strings.ContainsAny(word, "\"%\r\n") { // quotes do not protect these
			return "", errs.Errorf("%s is a batch file, which cannot be given a quote, a percent sign or a line break", filepath.Base(program)).
				WithHint("leave those out of the path or the text, or name an .exe in the settings")
		}
		// The program that the batch file starts would take a last backslash for an escape.
		lastBackslashes := word[len(strings.TrimRight(word, `\`)):]
		words = append(words, `"`+word+lastBackslashes+`"`)
	}
	return cmdLine(strings.Join(words, " ")), nil
}
