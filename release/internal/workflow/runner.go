package workflow

import (
	"cmp"
	"path"
	"strings"
)

// runner follows what the steps of one job do to PATH.
type runner struct {
	*checker
	supplied  []string // programs and packages that were installed for all to use
	binOnPath bool
	unsure    bool
	checkouts []string // the folders that hold this repository
	foreign   []string // those that hold another
	entered   map[string]bool
}

func (r *runner) steps(doc *document, steps []step, base step, depth int) error {
	for _, s := range steps {
		s.Shell = cmp.Or(s.Shell, base.Shell)
		s.Dir = cmp.Or(s.Dir, base.Dir)
		var err error
		if s.Uses != "" {
			err = r.uses(s, depth)
		} else {
			err = r.script(doc, s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) uses(s step, depth int) error {
	action, _, _ := strings.Cut(strings.ToLower(s.Uses), "@")
	switch {
	case action == "actions/checkout":
		dir := path.Clean(scalars(member(&s.With, "path")))
		other := scalars(member(&s.With, "repository"))
		if other == "" || strings.Contains(other, "${{") {
			r.checkouts = append([]string{dir}, r.checkouts...)
		} else {
			r.foreign = append(r.foreign, dir)
		}
	case strings.HasPrefix(action, "./"):
		for _, file := range []string{"action.yml", "action.yaml"} {
			name := r.inRepository(path.Join(s.Uses, file))
			if !r.files.Has(name) || r.entered[name] || depth == maxActionDepth {
				continue
			}
			r.entered[name] = true // a second visit would find the same, and a cycle never end
			doc, err := read(r.files, name)
			if err != nil {
				return err
			}
			return r.steps(doc, doc.Runs.Steps, step{}, depth+1)
		}
	case !strings.HasPrefix(action, "actions/"):
		// "pnpm/action-setup", "biomejs/setup-biome", or an installer with "tool: name".
		affixes := strings.NewReplacer("setup-", "", "-setup", "", "action-", "", "-action", "", "install-", "", "-installer", "")
		for part := range strings.FieldsFuncSeq(action, func(r rune) bool { return r == '/' }) {
			r.supplied = append(r.supplied, affixes.Replace(part))
		}
		if strings.Contains(action, "setup") || strings.Contains(action, "install") {
			r.supply(strings.FieldsFunc(scalars(&s.With), func(r rune) bool { return strings.ContainsRune(", \n", r) }))
		}
	}
	return nil
}

// supply notes installed packages, given as "name" or "name@version".
func (r *runner) supply(specs []string) {
	for _, spec := range specs {
		if at := strings.LastIndexAny(spec, "@="); at > 0 {
			spec = strings.TrimRight(spec[:at], "=")
		}
		r.supplied = append(r.supplied, spec, path.Base(spec))
	}
}

// inRepository turns a path in the job's workspace into one in the commit, or "".
func (r *runner) inRepository(name string) string {
	below := func(dir string) (string, bool) {
		rest, ok := strings.CutPrefix(name+"/", dir+"/")
		return path.Clean(rest), ok || dir == "."
	}
	for _, dir := range r.foreign {
		if _, ok := below(dir); ok && (dir != "." || len(r.checkouts) == 1) {
			return ""
		}
	}
	for _, dir := range r.checkouts {
		if rest, ok := below(dir); ok && !path.IsAbs(rest) && !strings.HasPrefix(rest, "..") {
			return rest
		}
	}
	return ""
}
