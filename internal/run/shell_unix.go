//go:build !windows

package run

import "os/exec"

// Shell is the call that runs a line of the user's, as their settings give it.
func Shell(line string) Cmd { return Cmd{Name: "sh", Args: []string{"-c", line}} }

// setCommandLine has nothing to do where a program gets its arguments as a list.
func setCommandLine(*exec.Cmd, string) {}
