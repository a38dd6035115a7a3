version: "2"

run:
  timeout: 20m
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, gocognit, gocritic, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    forbidigo:
      forbid:
        - {pattern: '^os\.(Chdir|Getwd)$', msg: only cmd/devtool knows the current folder; take a folder}
        - {pattern: '^(os\.Std(in|out|err)|fmt\.Print(f|ln)?)$', msg: only cmd/devtool knows the terminal; report an event or take a stream}
    depguard:
      rules:
        # Each outside system has one package.
        processes:
          files: ["!**/internal/run/**", "!**/example_test.go"]
          deny: [{pkg: os/exec, desc: start programs through internal/run}]
        git:
          files: ["!**/internal/git/**"]
          deny: [{pkg: github.com/go-git, desc: only internal/git knows git}]
        binaries:
          files: ["!**/internal/sniff/**"]
          deny: [{pkg: github.com/gabriel-vasile/mimetype, desc: only internal/sniff tells binaries from text}]
        sqlite:
          files: ["!**/imessage/*_darwin.go", "!**/relaytest/**"]
          deny: [{pkg: modernc.org/sqlite, desc: it is linked only where iMessage exists}]

        # Imports point one way: cmd -> app -> tools -> plumbing.
        command-line:
          files: ["!**/cmd/devtool/**", "!**/internal/cmdline/**"]
          deny:
            - {pkg: github.com/urfave/cli, desc: tools take option structs}
            - {pkg: devtool/internal/cmdline, desc: tools take option structs}
        terminal:
          files: ["!**/cmd/devtool/**", "!**/internal/{ui,report}/**", "!**/relaytest/**"]
          deny:
            - {pkg: devtool/internal/ui, desc: report an event or ask through a callback}
            - {pkg: golang.org/x/term, desc: report an event or ask through a callback}
        app:
          files: ["!**/cmd/devtool/**", "!**/internal/app/**"]
          deny: [{pkg: devtool/internal/app, desc: nothing below the app may know it}]
        hooks:
          files: ["!**/cmd/devtool/**", "!**/internal/app/**", "!${base-path}/hooks/**"]
          deny: [{pkg: devtool/hooks, desc: declare an interface and let the app wire it}]
        redact:
          files: ["!**/cmd/devtool/**", "!**/internal/app/**", "!${base-path}/redact/**"]
          deny: [{pkg: devtool/redact, desc: declare an interface and let the app wire it}]
        worktree:
          files: ["!**/cmd/devtool/**", "!**/internal/{app,status}/**", "!${base-path}/worktree/**"]
          deny: [{pkg: devtool/worktree, desc: declare an interface and let the app wire it}]
        release:
          files: ["!**/cmd/devtool/**", "!**/internal/app/**", "!${base-path}/release/**"]
          deny: [{pkg: devtool/release, desc: declare an interface and let the app wire it}]
        checklists:
          files: ["!**/cmd/devtool/**", "!**/internal/app/**", "!${base-path}/checklists/**"]
          deny: [{pkg: devtool/checklists, desc: declare an interface and let the app wire it}]

        # Among workers: relay -> agent -> pane. status reads the last two, and worktree.
        pane:
          files: ["!**/cmd/devtool/**", "!**/internal/{app,status,relay,agent,pane}/**"]
          deny: [{pkg: devtool/internal/pane, desc: declare an interface and let the app wire it}]
        agent:
          files: ["!**/cmd/devtool/**", "!**/internal/{app,status,relay,agent}/**"]
          deny: [{pkg: devtool/internal/agent, desc: declare an interface and let the app wire it}]
        relay:
          files: ["!**/cmd/devtool/**", "!**/internal/{app,relay,bench}/**"]
          deny: [{pkg: devtool/internal/relay, desc: declare an interface and let the app wire it}]

        examples:
          files: ["**/example_test.go"]
          deny: [{pkg: devtool/internal, desc: an example shows what another module can do}]
  exclusions:
    presets: [std-error-handling]
    rules:
      # The trace of --debug goes to standard error, and stand-ins are programs of their own.
      - {linters: [forbidigo], path: '^cmd/devtool/|^internal/trace/|_test\.go$|/[a-z]+test/'}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [devtool]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
