package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/internal/words"
)

// layer is what one source sets.
type layer struct {
	values  Settings
	origins map[string]string // by key: "file:line" or a variable's name
	team    bool              // came with the repository

	privileged bool // sets something that a team layer may not simply set
}

// maxSize keeps a file quick to check: finding each key's line reads all before it.
const maxSize = 256 << 10

// readLayer reads a file, called name in messages. A missing one gives nil.
func readLayer(path, name string) (*layer, error) {
	text, _, err := textfile.Read(path)
	return layerOf(text, name, err)
}

// layerOf takes what reading a file gave.
func layerOf(text []byte, name string, err error) (*layer, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if len(text) > maxSize {
		return nil, errs.Errorf("%s is larger than the limit of %d KiB", name, maxSize>>10).WithHint("check that it is the file you meant")
	}
	return parseLayer(text, func(line int) string { return fmt.Sprintf("%s:%d", name, line) })
}

// parseLayer checks keys and types itself, since the decoder ignores letter
// case and words its errors in Go's terms.
func parseLayer(text []byte, at func(line int) string) (*layer, error) {
	c := checker{layer: &layer{origins: map[string]string{}}, at: at}
	c.parser.Reset(text)
	table := topField()
	for c.parser.NextExpression() {
		var err error
		if node := c.parser.Expression(); node.Kind == unstable.KeyValue {
			err = c.assignment(table, node)
		} else {
			table, err = c.header(node)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(toml.Unmarshal(text, &c.layer.values), c.layer.readOtherAgents(text)); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			c.line, _ = located.Position()
		}
		return nil, c.errorf("%s", strings.TrimPrefix(err.Error(), "toml: ")).
			WithHint("%s", cmp.Or(textfile.PasteHint(text, c.line), `the format is TOML: [table] headers, then key = "value" lines`))
	}
	return c.layer, nil
}

type checker struct {
	parser unstable.Parser
	layer  *layer
	at     func(line int) string
	line   int
}

func (c *checker) errorf(format string, args ...any) *errs.Error {
	return errs.Errorf("%s: %s", c.at(c.line), fmt.Sprintf(format, args...))
}

func (c *checker) header(node *unstable.Node) (field, error) {
	f, err := c.follow(topField(), node)
	if err != nil {
		return f, err
	}
	table := f
	if node.Kind == unstable.ArrayTable && f.isList() {
		table = f.element()
	}
	if !table.isTable() || node.Kind == unstable.ArrayTable && !f.isList() {
		return f, c.errorf("%s must be %s", f.key, f.wanted())
	}
	return table, nil
}

// follow resolves the node's dotted key from table, and notes where it was set.
func (c *checker) follow(table field, node *unstable.Node) (field, error) {
	for parts := node.Key(); parts.Next(); {
		c.line = c.parser.Shape(parts.Node().Raw).Start.Line
		if table.isList() {
			table = table.element()
		}
		name := string(parts.Node().Data)
		child, ok := table.child(name)
		if !ok {
			return child, c.errorf("unknown key %q", table.below(name, nil).key).WithHint("%s", suggest(table, name))
		}
		if _, seen := c.layer.origins[child.key]; !seen {
			c.layer.origins[child.key] = c.at(c.line)
		}
		c.layer.privileged = c.layer.privileged || child.command || child.personal
		table = child
	}
	return table, nil
}

func (c *checker) assignment(table field, node *unstable.Node) error {
	f, err := c.follow(table, node)
	if err != nil {
		return err
	}
	if f.rest && node.Value().Kind != unstable.InlineTable { // more likely a misspelt key than a new table
		parent, _ := topField().child(strings.TrimSuffix(f.key, "."+f.name()))
		return c.errorf("unknown key %q", f.key).WithHint("%s", suggest(parent, f.name()))
	}
	return c.value(f, node.Value())
}

func (c *checker) value(f field, node *unstable.Node) error {
	switch kind := f.typ.Kind(); {
	case node.Kind == unstable.String:
		if err := f.checkText(string(node.Data)); err != nil {
			return c.errorf("%s %v", f.key, err)
		}
	case node.Kind == unstable.Array && f.isList():
		for items := node.Children(); items.Next(); {
			if err := c.value(f.element(), items.Node()); err != nil {
				return err
			}
		}
	case node.Kind == unstable.InlineTable && f.isTable():
		for pairs := node.Children(); pairs.Next(); {
			if err := c.assignment(f, pairs.Node()); err != nil {
				return err
			}
		}
	case node.Kind == unstable.Bool && kind == reflect.Bool:
	case node.Kind == unstable.Integer && reflect.Zero(f.typ).CanInt() && !f.isText():
	default:
		return c.errorf("%s must be %s", f.key, f.wanted())
	}
	return nil
}

// suggest names the valid key nearest to an unknown one, in any table.
func suggest(table field, name string) string {
	if !table.isStruct() {
		return fmt.Sprintf("%s must be %s", table.key, table.wanted())
	}
	var names []string
	for _, member := range table.members() {
		if !member.rest {
			names = append(names, member.name())
		}
	}
	for _, other := range topField().members() {
		if member, ok := other.child(name); ok && !member.rest {
			return fmt.Sprintf("%s belongs under [%s]", name, other.key)
		}
	}
	if nearest := words.Nearest(name, names); nearest != "" {
		return fmt.Sprintf("did you mean %q?", table.below(nearest, nil).key)
	}
	return "the keys here are " + strings.Join(names, ", ")
}
