// Package realagent tests devtool against the real Codex CLI. Run it with `make test-agents`,
// which seals it off from the network and from the user's files. Anywhere else it is skipped.
package realagent
