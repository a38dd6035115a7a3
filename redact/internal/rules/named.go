package rules

import (
	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// claimAssignment reports an assignment whose name and value together are a
// known form, and says whether it was one. What it leaves is guessed at.
func claimAssignment(t *match.Text, a assignment.Assignment, kind naming.Kind) bool {
	_, lastWord := ascii.LastWord(a.NameText())
	switch last := ascii.Lowered(lastWord); {
	case last == "authorization" && a.Link != assignment.Adjacent:
		if claimScheme(t, a.Value.Start) {
			return true
		}
	case last == "auth":
		if a.Holds() && reportEncodedLogin(t, registryAuth, a.Value) {
			return true
		}
	case kind == naming.Password && !a.Quoted:
		if host, ok := inConnectionString(t.Data, a.Name); ok && a.Holds() {
			reportLogin(t, connectionString, login{password: a.Value, host: host})
			return true
		}
	}
	return claimVendorKey(t, a)
}

func claimVendorKey(t *match.Text, a assignment.Assignment) bool {
	value := a.ValueText()
	rule := vendorRule(a.NameText(), value)
	switch {
	case rule == nil:
		return false
	case literal.IsFiller(value), literal.IsReference(value), literal.IsHarmlessForm(value), !a.Holds():
	case rule == lookalike, !literal.IsPlaceholder(value):
		reportUnknown(t, rule, a.Value)
	}
	return true
}
