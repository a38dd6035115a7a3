package copytree

import (
	"os"

	"golang.org/x/sys/unix"
)

func (c *Copier) regular(source, target string) error {
	return c.copyFile(source, target, func(from, to *os.File) error {
		return unix.IoctlFileClone(int(to.Fd()), int(from.Fd()))
	})
}
