package agent

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"devtool/internal/textfile"
)

const userSettings = `{
	"permissions": {"deny": ["Read(.env)"]},
	"n": 1.50,
	"hooks": {
		"Stop": [{"matcher": "", "hooks": [{"type": "command", "command": "say done; devtool agent hook claude"}]}],
		"Other": []
	}
}
`

func TestRemovingTheHookRestoresTheSettingsByteForByte(t *testing.T) {
	for name, before := range map[string]string{
		"tabs":     userSettings,
		"one line": `{"model":"m"}`,
		"comments": "{\n  // mine\n  \"model\": \"m\" // too\n}\n",
		"Windows":  string(textfile.Form{Encoding: textfile.UTF16LE, Mark: true, CRLF: true}.Encode([]byte(userSettings))),
	} {
		r := scratch(t)
		path := put(t, r, "settings.json", before)
		for i, program := range []string{"/old place/devtool", "/bin/devtool", "/bin/devtool"} {
			if setup, err := r.Add(HookPart, program); err != nil || setup.Changed != (i < 2) {
				t.Fatalf("%s, call %d: got %+v, %v", name, i, setup, err)
			}
		}
		text, _, _ := textfile.Read(path)
		if strings.Count(string(text), "/bin/devtool agent hook claude") != len(r.hooks.events) || strings.Contains(string(text), "old place") {
			t.Errorf("%s: got %s", name, text)
		}
		_, err := r.Remove(HookPart)
		if after, _ := os.ReadFile(path); err != nil || string(after) != before {
			t.Errorf("%s: got %v:\n%s", name, err, after)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{userSettings, `{"hooks":null}`, `{"hooks":{"Stop":[1,]},}`, `[]`} {
		f.Add(seed)
	}
	r := scratch(f)
	f.Fuzz(func(t *testing.T, before string) {
		path := put(t, r, "settings.json", before)
		_, err := r.Add(HookPart, "devtool")
		after, _ := os.ReadFile(path)
		if err != nil && string(after) != before || json.Valid([]byte(before)) && !json.Valid(after) {
			t.Fatalf("%v: got %q", err, after)
		}
		if setup, again := r.Add(HookPart, "devtool"); err == nil && (again != nil || setup.Changed) {
			t.Errorf("a second call gave %+v, %v", setup, again)
		}
	})
}
