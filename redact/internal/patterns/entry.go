package patterns

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rules"
)

// Entry is one alias's value, in its long form.
type Entry struct {
	Pattern     string   `json:"pattern,omitempty"`
	Literal     string   `json:"literal,omitempty"`
	Preset      string   `json:"preset,omitempty"`
	IgnoreCase  bool     `json:"ignore_case,omitempty"`
	Paths       []string `json:"paths,omitempty"`
	Action      string   `json:"action,omitempty"`
	Description string   `json:"description,omitempty"`
}

func optionNames() []string {
	return []string{"pattern", "literal", "preset", "ignore_case", "paths", "action", "description"}
}

func isOption(name string) bool { return slices.Contains(optionNames(), strings.ToLower(name)) }

func ruleOf(alias string, value hujson.Value) (*match.Rule, error) {
	var e Entry
	switch v := value.Value.(type) {
	case *hujson.Object:
		var seen []string
		for _, member := range v.Members {
			name := strings.ToLower(member.Name.Value.(hujson.Literal).String())
			if slices.Contains(seen, name) {
				return nil, errs.Errorf("it has %q twice", name).WithHint("give each pattern an alias of its own")
			}
			if err := e.set(name, member.Value); err != nil {
				return nil, err
			}
			seen = append(seen, name)
		}
	default:
		if err := e.set("pattern", value); err != nil {
			return nil, errs.Errorf("its value must be a string or an object").WithHint(example)
		}
	}
	return e.Rule(alias)
}

func (e *Entry) set(name string, value hujson.Value) error {
	value = value.Clone()
	value.Standardize()
	data := value.Pack()
	var err error
	textOptions := map[string]*string{
		"pattern": &e.Pattern, "literal": &e.Literal, "preset": &e.Preset, "action": &e.Action, "description": &e.Description,
	}
	switch target := textOptions[name]; {
	case target != nil:
		if err = json.Unmarshal(data, target); err != nil {
			return errs.Errorf("%q must be a string", name).WithHint("put it in double quotes")
		}
	case name == "ignore_case":
		if err = json.Unmarshal(data, &e.IgnoreCase); err != nil {
			return errs.Errorf("%q must be true or false", name).WithHint("write it without quotes")
		}
	case name == "paths":
		if value.Value.Kind() == '"' {
			data = slices.Concat([]byte("["), data, []byte("]"))
		}
		if err = json.Unmarshal(data, &e.Paths); err != nil {
			return errs.Errorf("%q must be a list of strings", name).WithHint(`for example ["docs/", "*.md"]`)
		}
	default:
		unknown := errs.Errorf("unknown option %q", name)
		if meant := words.Nearest(name, optionNames()); meant != "" {
			return unknown.WithHint("did you mean %q?", meant)
		}
		return unknown.WithHint("the options are %s", strings.Join(optionNames(), ", "))
	}
	return nil
}

// Rule checks the entry and makes its rule.
func (e Entry) Rule(alias string) (*match.Rule, error) {
	if !match.ValidAlias(alias) {
		return nil, errs.Errorf("the alias cannot stand in a placeholder").
			WithHint("use up to 80 letters, digits, spaces and - _ . / : @ +")
	}
	rule, err := e.matcher()
	if err != nil {
		return nil, err
	}
	rule.ID, rule.Own, rule.Description = alias, true, cmp.Or(e.Description, rule.Description)
	actions := []match.Action{match.Redact, match.Block, match.Warn}
	i := slices.IndexFunc(actions, func(a match.Action) bool { return strings.EqualFold(a.String(), cmp.Or(e.Action, "redact")) })
	if i < 0 {
		return nil, errs.Errorf("unknown action %q", e.Action).WithHint("choose redact, block or warn")
	}
	rule.Action = actions[i]
	if paths, preset := scope(e.Paths), rule.Applies; !paths.Empty() {
		rule.Applies = func(path string) bool { return path != "" && paths.Has(path) && (preset == nil || preset(path)) }
	}
	return rule, nil
}

// scope reads a list of only exceptions as "everything else".
func scope(paths []string) git.PathSet {
	if len(paths) > 0 && strings.HasPrefix(paths[0], "!") {
		paths = append([]string{"*"}, paths...)
	}
	return git.NewPathSet(paths)
}

func (e Entry) matcher() (*match.Rule, error) {
	given := slices.DeleteFunc([]string{e.Pattern, e.Literal, e.Preset}, func(s string) bool { return s == "" })
	switch {
	case len(given) == 0:
		return nil, errs.Errorf("it is empty, so it matches the empty string").WithHint(`give it a "pattern", a "literal" or a "preset"`)
	case len(given) > 1:
		return nil, errs.Errorf(`it has more than one of "pattern", "literal" and "preset"`).WithHint("keep one")
	case e.Preset != "":
		return preset(e.Preset)
	case strings.Contains(given[0], "\b"):
		return nil, errs.Errorf(`"\b" is a backspace in JSON, so it can never match`).WithHint(`double each backslash: "\\bword\\b"`)
	}
	pattern, err := match.Compile(cmp.Or(e.Pattern, regexp.QuoteMeta(e.Literal)), e.IgnoreCase)
	if err != nil {
		return nil, explain(err)
	}
	return &match.Rule{Pattern: pattern}, nil
}

func preset(name string) (*match.Rule, error) {
	var names []string
	for _, rule := range rules.Presets() {
		if strings.EqualFold(rule.ID, name) {
			own := *rule
			return &own, nil
		}
		names = append(names, rule.ID)
	}
	return nil, errs.Errorf("unknown preset %q", name).WithHint("the presets are %s", strings.Join(names, ", "))
}

// explain says what is wrong with an expression without quoting it.
func explain(err error) error {
	bad, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return errs.Errorf("%w", err).WithHint("make it require a character, such as with + in place of * or ?")
	}
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(bad.Expr, p) })
	}
	switch {
	case starts("(?=", "(?<="):
		return errs.Errorf("lookahead and lookbehind are not supported").
			WithHint("match the context too, and name the part to replace: before(?P<secret>...)after")
	case starts("(?!", "(?<!"):
		return errs.Errorf("lookahead and lookbehind are not supported").
			WithHint(`use \b, or say what may stand there and name the part to replace: (?:^|\D)(?P<secret>...)(?:\D|$)`)
	case bad.Code == syntax.ErrInvalidEscape && strings.ContainsAny(bad.Expr[1:], "123456789"):
		return errs.Errorf("backreferences are not supported").WithHint("spell out each case, joined with |")
	}
	return errs.Errorf("%s", bad.Code).WithHint("try a pattern with `devtool redact text`; for plain text use {\"literal\": \"...\"}")
}
