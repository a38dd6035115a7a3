//go:build !linux && !darwin

package pane

const maxLine = 1000

func readTerminalMode(string) terminalMode { return terminalMode{} }
