package patterns

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/internal/textfile"
	"devtool/redact/internal/match"
)

// Template starts a new patterns file.
const Template = `// Your own redaction patterns. This file stays on this machine: never commit it.
// Each match in a commit becomes [REDACTED: alias]. Add one with
// "devtool redact add ALIAS", or here, with every backslash doubled.
{
  // "badge": "\\bEMP-\\d{6}\\b",
  // "door-code": "door code: (?P<secret>\\d+)",
  // "client": {"literal": "Example Corp", "ignore_case": true, "paths": ["docs/"]},
  // "phone": {"preset": "phone-us", "action": "block"},
}
`

// Add appends an entry to the file at path, keeping its comments and encoding.
func Add(path, name, alias string, entry Entry) error {
	text, form, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte(Template), os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	f, err := parse(text, name)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(f.rules, func(r *match.Rule) bool { return r.ID == alias }) {
		return errs.Errorf("pattern %q: %s has this alias already", alias, name).WithHint("choose another alias, or edit that file")
	}
	member := fmt.Sprintf("  %s: %s\n", compact(alias), entry.compact())
	if object, ok := f.top.Value.(*hujson.Object); !ok {
		text = slices.Concat(f.text[:len(bytes.TrimRight(f.text, "\n"))], []byte("\n{\n"+member+"}\n"))
	} else {
		brace := f.top.EndOffset - 1
		text = slices.Concat(bytes.TrimRight(text[:brace], " \t\n"), []byte("\n"+member), text[brace:])
		// hujson leaves AfterExtra nil on a last value that has no comma.
		if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra == nil {
			text = slices.Insert(text, object.Members[n-1].Value.EndOffset, ',')
		}
	}
	if _, err := parse(text, name); err != nil {
		return err
	}
	return store.WriteFile(path, form.Encode(text), store.ModeOr(path, 0o600))
}

// compact gives the short form, a bare pattern, where that says it all.
func (e Entry) compact() string {
	if long := compact(e); long != compact(Entry{Pattern: e.Pattern}) {
		return long
	}
	return compact(e.Pattern)
}

func compact[T string | Entry](value T) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and booleans always encode
	return string(bytes.TrimSpace(out.Bytes()))
}
