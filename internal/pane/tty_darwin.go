package pane

import "golang.org/x/sys/unix"

const (
	getTermios  = unix.TIOCGETA
	countUnread = 0x4004667f // FIONREAD
	maxLine     = 1000
)
