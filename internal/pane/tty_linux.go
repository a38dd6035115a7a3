package pane

import "golang.org/x/sys/unix"

const (
	getTermios  = unix.TCGETS
	countUnread = unix.TIOCINQ
	// maxLine is safely below the length at which a canonical terminal cuts a line.
	maxLine = 4000
)
