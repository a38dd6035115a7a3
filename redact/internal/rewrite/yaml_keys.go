package rewrite

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yamlKeys counts the keys that repeat in a mapping, or override one that <<
// merged into it. The decoder's own check takes quadratic time, and misses those.
type yamlKeys struct {
	mappings map[*yaml.Node]map[string]bool
	repeats  int
}

// keysOf counts a mapping's repeats the first time that it is asked about.
func (k *yamlKeys) keysOf(mapping *yaml.Node) map[string]bool {
	if keys, ok := k.mappings[mapping]; ok {
		return keys
	}
	k.mappings[mapping] = nil // for a mapping that merges itself
	keys := map[string]bool{}
	add := func(key string) {
		if keys[key] {
			k.repeats++
		}
		keys[key] = true
	}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		if key.Tag != "!!merge" {
			add(yamlKeyText(key))
			continue
		}
		for _, merged := range mergedMappings(value) {
			for name := range k.keysOf(merged) {
				add(name)
			}
		}
	}
	k.mappings[mapping] = keys
	return keys
}

// mergedMappings lists what the value of << names: a mapping, or a sequence of them.
func mergedMappings(value *yaml.Node) (mappings []*yaml.Node) {
	candidates := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		candidates = value.Content
	}
	for _, node := range candidates {
		if node.Kind == yaml.AliasNode {
			node = node.Alias
		}
		if node.Kind == yaml.MappingNode {
			mappings = append(mappings, node)
		}
	}
	return mappings
}

// yamlKeyText is equal for equal keys, which may be sequences or mappings.
func yamlKeyText(key *yaml.Node) string {
	if key.Kind == yaml.AliasNode && key.Alias.Kind == yaml.ScalarNode {
		key = key.Alias
	}
	if key.Kind == yaml.ScalarNode {
		return strconv.Quote(key.Value)
	}
	parts := []string{key.Value} // an alias's name
	for _, child := range key.Content {
		parts = append(parts, yamlKeyText(child))
	}
	return "[" + strings.Join(parts, ",") + "]"
}
