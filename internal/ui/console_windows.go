package ui

import "golang.org/x/sys/windows"

// acceptEscapes asks a console to act on escape codes. One that refuses would print them.
func acceptEscapes(fd int) bool {
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(fd), &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(windows.Handle(fd), mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
