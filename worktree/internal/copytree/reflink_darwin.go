package copytree

import "golang.org/x/sys/unix"

func (c *Copier) regular(source, target string) error {
	if !c.noReflink.Load() && unix.Clonefile(source, target, unix.CLONE_NOFOLLOW) == nil {
		return nil
	}
	return c.copyFile(source, target, nil)
}
