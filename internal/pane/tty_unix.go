//go:build linux || darwin

package pane

import "golang.org/x/sys/unix"

// readTerminalMode looks at a pane's terminal without reading from it.
func readTerminalMode(tty string) terminalMode {
	fd, err := unix.Open(tty, unix.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return terminalMode{}
	}
	defer func() { _ = unix.Close(fd) }()
	modes, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return terminalMode{}
	}
	unread, _ := unix.IoctlGetInt(fd, countUnread)
	return terminalMode{
		known: true, canonical: modes.Lflag&unix.ICANON != 0, echo: modes.Lflag&unix.ECHO != 0,
		eof: modes.Cc[unix.VEOF], unread: unread,
	}
}
