package habits

import (
	"strings"

	"github.com/pelletier/go-toml/v2"

	"devtool/internal/words"
)

// versionFileKey is an array of tables, of which a Setting gives one path.
const versionFileKey = "version_file"

// Table writes the settings as TOML, each below its reason.
func Table(settings []Setting) (string, error) {
	var plain, severities, files string
	for _, s := range settings {
		text := "# " + words.Safe(s.Reason) + "\n"
		gate, isSeverity := strings.CutPrefix(s.Key, "severity.")
		var err error
		switch {
		case s.Key == "":
			plain += text
		case s.Key == versionFileKey:
			err = addLine(&files, "\n"+text+"[[release.version_file]]\n", "path", s)
		case isSeverity:
			err = addLine(&severities, text, gate, s)
		default:
			err = addLine(&plain, text, s.Key, s)
		}
		if err != nil {
			return "", err
		}
	}
	if severities != "" {
		severities = "\n[release.severity]\n" + severities
	}
	return "[release]\n" + plain + severities + files, nil
}

func addLine(table *string, before, key string, s Setting) error {
	line, err := toml.Marshal(map[string]any{key: s.Value})
	*table += before + string(line)
	return err
}
