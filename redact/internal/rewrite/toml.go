package rewrite

import (
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"devtool/redact/internal/match"
)

// parseTOML counts the nodes as shape. It follows the keys itself: the decoder
// takes quadratic time over them, and lets two dotted keys join in one table.
func parseTOML(text []byte) (o outline, _ error) {
	var parser unstable.Parser
	var visit func(*unstable.Node)
	visit = func(node *unstable.Node) {
		o.shape++
		switch node.Kind {
		case unstable.KeyValue, unstable.Table, unstable.ArrayTable, unstable.Array, unstable.InlineTable:
			for children := node.Children(); children.Next(); {
				visit(children.Node())
			}
		default:
			if start := int(node.Raw.Offset); node.Raw.Length > 0 && text[start] != '"' && text[start] != '\'' {
				o.bare = append(o.bare, match.Span{Start: start, End: start + int(node.Raw.Length)})
			}
		}
	}
	keys := tomlKeys{tables: map[tomlKey]int{}}
	for parser.Reset(text); parser.NextExpression(); {
		visit(parser.Expression())
		keys.addExpression(parser.Expression())
	}
	slices.SortFunc(o.bare, func(a, b match.Span) int { return a.Start - b.Start }) // a value comes before its key
	o.repeats = keys.repeats
	return o, parser.Error()
}

// tomlKey is a name in a numbered table. The document itself is table 0.
type tomlKey struct {
	table int
	name  string
}

// tomlKeys counts how often a name is met again in the same table.
type tomlKeys struct {
	tables  map[tomlKey]int // the table that each key leads to
	last    int             // the highest table number
	current int             // the table of the latest header
	repeats int
}

func (k *tomlKeys) newTable() int {
	k.last++
	return k.last
}

func (k *tomlKeys) addExpression(node *unstable.Node) {
	switch node.Kind {
	case unstable.Table:
		k.current = k.tables[k.addKey(0, node)]
	case unstable.ArrayTable:
		key := k.addKey(0, node)
		k.current = k.newTable() // each element has keys of its own
		k.tables[key] = k.current
	default:
		k.addValue(k.current, node)
	}
}

func (k *tomlKeys) addValue(table int, node *unstable.Node) {
	switch node.Kind {
	case unstable.KeyValue:
		k.addKey(table, node)
		k.addValue(table, node.Value())
	case unstable.Array, unstable.InlineTable:
		inner := k.newTable()
		for children := node.Children(); children.Next(); {
			k.addValue(inner, children.Node())
		}
	}
}

// addKey follows a dotted key from a table, and returns its last part.
func (k *tomlKeys) addKey(table int, node *unstable.Node) (key tomlKey) {
	for parts := node.Key(); parts.Next(); {
		key = tomlKey{table, string(parts.Node().Data)}
		if _, ok := k.tables[key]; ok {
			k.repeats++
		} else {
			k.tables[key] = k.newTable()
		}
		table = k.tables[key]
	}
	return key
}
