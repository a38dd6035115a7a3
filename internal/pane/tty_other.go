//go:build !linux && !darwin

package pane

const maxLine = 1000

func readLineState(string) lineState { return lineState{} }
