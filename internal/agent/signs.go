package agent

import (
	"cmp"
	"slices"

	"devtool/internal/config"
	"devtool/internal/pane"
)

// Signs says what each runtime's screen means. A list in the settings replaces the built-in one.
func Signs(settings config.Agent) []pane.Signs {
	defaults := pane.DefaultSigns()
	var all []pane.Signs
	for _, r := range withSettings(settings) {
		signs := pane.Signs{Agent: r.Name, Approval: pane.ByEnter}
		if i := slices.IndexFunc(defaults, func(s pane.Signs) bool { return s.Agent == r.Name }); i >= 0 {
			signs = defaults[i]
		}
		signs.Approval = cmp.Or(pane.Approval(r.settings.ApproveWith), signs.Approval)
		override(&signs.PermissionTitles, r.settings.PermissionTitles)
		override(&signs.Placeholders, r.settings.Placeholders)
		override(&signs.Working, sources(r.settings.Working))
		override(&signs.Idle, sources(r.settings.Idle))
		all = append(all, signs)
	}
	return all
}

func sources(patterns []config.Pattern) (texts []string) {
	for _, pattern := range patterns {
		texts = append(texts, string(pattern))
	}
	return texts
}
