//go:build !linux && !darwin

package copytree

func (c *Copier) regular(source, target string) error { return c.copyFile(source, target, nil) }
