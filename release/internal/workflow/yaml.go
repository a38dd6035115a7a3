package workflow

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// resolved follows an alias to its anchor.
func resolved(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// member is a mapping's value under key, or an empty node.
func member(node *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(resolved(node).Content, 2) {
		if len(pair) == 2 && pair[0].Value == key {
			return pair[1]
		}
	}
	return &yaml.Node{}
}

// scalars joins the text of a node, or of its items.
func scalars(node *yaml.Node) string {
	node = resolved(node)
	text := node.Value
	for _, item := range node.Content {
		text += " " + resolved(item).Value
	}
	return text
}
