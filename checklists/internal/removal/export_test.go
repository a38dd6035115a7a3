package removal

import (
	"slices"
	"testing"
)

// RuleNames lists the rows of all three tables.
func RuleNames() (all []string) {
	for _, r := range slices.Concat(rules, limits) {
		all = append(all, r.name)
	}
	for _, sign := range signsOfLife {
		all = append(all, sign.name)
	}
	return all
}

// LeaveOutRule takes a row out of its table until the test ends.
func LeaveOutRule(t *testing.T, name string) {
	allRules, allLimits, allSigns := rules, limits, signsOfLife
	t.Cleanup(func() { rules, limits, signsOfLife = allRules, allLimits, allSigns })
	isLeftOut := func(r rule) bool { return r.name == name }
	rules = slices.DeleteFunc(slices.Clone(rules), isLeftOut)
	limits = slices.DeleteFunc(slices.Clone(limits), isLeftOut)
	signsOfLife = slices.DeleteFunc(slices.Clone(signsOfLife), func(sign signOfLife) bool { return sign.name == name })
}
