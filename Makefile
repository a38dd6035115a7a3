GO ?= go
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/devtool-build
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0
BENCH ?= .
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build test test-agents lint lint-shell cross check-self check-install bench demo dist docs clean

build:
	GO=$(GO) scripts/build.sh bin/devtool

test:
	scripts/test-needs.sh
	scripts/test-data.sh
	$(GO) test -race -timeout 40m ./...

# Drives the real Codex CLI, sealed. RUN=Guard runs only the tests whose names match.
test-agents: build
	GO=$(GO) TOOLS=$(TOOLS) scripts/test-agents.sh bin/devtool

lint: $(GOLANGCI_LINT)
	$(GO) vet ./...
	$(GOLANGCI_LINT) run ./...

lint-shell:
	scripts/test-needs.sh shellcheck:shellcheck
	shellcheck --severity=warning install.sh .ci/run scripts/*.sh

# The tests need a POSIX system, so for Windows only the product is compiled.
cross:
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 $(GO) vet ./...
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 $(GO) build ./...

check-self: build
	scripts/check-self.sh bin/devtool

check-install: build
	GO=$(GO) scripts/check-install.sh bin/devtool

$(GOLANGCI_LINT):
	GOBIN=$(TOOLS) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
	mv $(TOOLS)/golangci-lint $@

# BENCH=Pane runs only the benchmarks whose names match.
bench: build
	BENCH_BIN=$(CURDIR)/bin $(GO) test ./internal/bench -v -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m

demo: build
	scripts/demo.sh bin/devtool

# PLATFORMS=linux/amd64 makes only that archive.
dist: build
	GO=$(GO) scripts/dist.sh bin/devtool dist $(PLATFORMS)

# Rewrites the generated pages and the picture, after a change to a command's help, a setting or the status screen.
docs:
	$(GO) test ./cmd/devtool -run 'TestReference|TestWorktreeWorkers/picture' -update

clean:
	rm -rf bin dist
