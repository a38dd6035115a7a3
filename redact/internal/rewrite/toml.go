package rewrite

import (
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"devtool/redact/internal/match"
)

func parseTOML(text []byte) (o outline, err error) {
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
	for parser.Reset(text); parser.NextExpression(); {
		visit(parser.Expression())
	}
	slices.SortFunc(o.bare, func(a, b match.Span) int { return a.Start - b.Start }) // a value comes before its key
	var document map[string]any
	return o, toml.Unmarshal(text, &document)
}
