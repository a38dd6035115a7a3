package setup

import (
	"os"
	"path/filepath"

	"devtool/worktree/internal/copytree"
)

// MendLinks makes each copied symlink lead somewhere, if its original does. One that leaves
// the checkout, or leads to what the new one lacks, is aimed at what the original means.
func MendLinks(copier *copytree.Copier, copied []string) error {
	var inner []string
	for _, name := range copied {
		destination, isLink := linkDestination(filepath.Join(copier.From, name))
		if !isLink {
			continue
		}
		relative, err := filepath.Rel(copier.From, destination)
		if err == nil && filepath.IsLocal(relative) {
			inner = append(inner, name)
		} else if err := relink(filepath.Join(copier.To, name), destination); err != nil {
			return err
		}
	}
	// Second, since one of these may lead through one of those.
	for _, name := range inner {
		original, link := filepath.Join(copier.From, name), filepath.Join(copier.To, name)
		if resolves(link) || !resolves(original) {
			continue
		}
		destination, _ := linkDestination(original)
		if err := relink(link, destination); err != nil {
			return err
		}
	}
	return nil
}

// linkDestination is the absolute path that a symlink names.
func linkDestination(link string) (destination string, isLink bool) {
	destination, err := os.Readlink(link)
	if !filepath.IsAbs(destination) {
		destination = filepath.Join(filepath.Dir(link), destination)
	}
	return destination, err == nil
}

func resolves(link string) bool {
	_, err := os.Stat(link)
	return err == nil
}

func relink(link, destination string) error {
	if err := os.Remove(link); err != nil {
		return err
	}
	return os.Symlink(destination, link)
}
