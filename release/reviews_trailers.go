package release

import (
	"slices"
	"strings"
)

// trailerReviewers lists the people of Reviewed-by: lines who are neither
// authors nor among the logins counted already.
func trailerReviewers(p pull, counted []string) (reviewers []string) {
	known := map[string]bool{}
	remember := func(person string) (isNew bool) {
		names := aliases(person)
		isNew = len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return known[name] })
		for _, name := range names {
			known[name] = true
		}
		return isNew
	}
	for _, login := range append(counted, p.Author.Login) {
		remember(login)
	}
	for _, c := range p.commits {
		if !isMerge(c) { // a merge's author only pressed the button
			remember(c.Author + " <" + c.AuthorEmail + ">")
		}
	}
	for _, c := range p.commits {
		for line := range strings.Lines(c.Body) {
			key, person, _ := strings.Cut(line, ":")
			if !strings.EqualFold(key, "Reviewed-by") || strings.Contains(person, "[bot]") {
				continue
			}
			isNew := remember(person)
			if isNew {
				reviewers = append(reviewers, strings.TrimSpace(person))
			}
		}
	}
	return reviewers
}

// aliases are the names by which "Name <address>" or "@login" may recur. Taking
// two people for one costs an approval; the reverse would invent one.
func aliases(person string) []string {
	name, address, _ := strings.Cut(strings.ToLower(person), "<")
	if address == "" && strings.LastIndex(strings.TrimSpace(name), "@") > 0 {
		name, address = "", strings.TrimSpace(name)
	}
	mailbox, _, _ := strings.Cut(address, "@")
	if _, login, ok := strings.Cut(mailbox, "+"); ok && strings.Contains(address, "@users.noreply.") {
		mailbox = login
	}
	names := []string{strings.TrimPrefix(strings.Join(strings.Fields(name), ""), "@"), strings.TrimSpace(mailbox)}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
