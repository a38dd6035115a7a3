version: "2"

run:
  timeout: 20m
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocognit, gocritic, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    depguard:
      rules:
        processes:
          files: ["!**/internal/run/**"]
          deny:
            - {pkg: os/exec, desc: start programs through internal/run}
        command-line:
          files: ["!**/cmd/devtool/**"]
          deny:
            - {pkg: github.com/urfave/cli, desc: tools take option structs}
        git:
          files: ["!**/internal/git/**"]
          deny:
            - {pkg: github.com/go-git, desc: only internal/git knows git}
        github:
          files: ["!**/internal/github/**"]
          deny:
            - {pkg: github.com/google/go-github, desc: only internal/github knows GitHub}
        # Imports point one way: cmd -> tools -> plumbing. Only cmd joins two tools.
        hooks:
          files: ["!**/cmd/devtool/**", "!${base-path}/hooks/**"]
          deny: [{pkg: devtool/hooks, desc: declare an interface and let cmd wire it}]
        redact:
          files: ["!**/cmd/devtool/**", "!${base-path}/redact/**"]
          deny: [{pkg: devtool/redact, desc: declare an interface and let cmd wire it}]
        worktree:
          files: ["!**/cmd/devtool/**", "!${base-path}/worktree/**"]
          deny: [{pkg: devtool/worktree, desc: declare an interface and let cmd wire it}]
        release:
          files: ["!**/cmd/devtool/**", "!${base-path}/release/**"]
          deny: [{pkg: devtool/release, desc: declare an interface and let cmd wire it}]
        checklists:
          files: ["!**/cmd/devtool/**", "!${base-path}/checklists/**"]
          deny: [{pkg: devtool/checklists, desc: declare an interface and let cmd wire it}]
        pane:
          files: ["!**/cmd/devtool/**", "!**/internal/pane/**", "!**/internal/relay/**"]
          deny: [{pkg: devtool/internal/pane, desc: declare an interface and let cmd wire it}]
        agent:
          files: ["!**/cmd/devtool/**", "!**/internal/agent/**", "!**/internal/relay/**"]
          deny: [{pkg: devtool/internal/agent, desc: declare an interface and let cmd wire it}]
        relay:
          files: ["!**/cmd/devtool/**", "!**/internal/relay/**", "!**/internal/bench/**"]
          deny: [{pkg: devtool/internal/relay, desc: declare an interface and let cmd wire it}]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [devtool]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
