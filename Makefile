GO ?= go
TAGS := urfave_cli_no_docs
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/devtool-build
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0
BENCH ?= .

.PHONY: build test lint bench demo clean

build:
	CGO_ENABLED=0 $(GO) build -trimpath -tags $(TAGS) -ldflags '-s -w' -o bin/devtool ./cmd/devtool

test:
	scripts/test-needs.sh
	scripts/test-data.sh
	$(GO) test -race -timeout 40m ./...

lint: $(GOLANGCI_LINT)
	$(GO) vet ./...
	$(GOLANGCI_LINT) run ./...

$(GOLANGCI_LINT):
	GOBIN=$(TOOLS) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
	mv $(TOOLS)/golangci-lint $@

# BENCH=Pane runs only the benchmarks whose names match.
bench: build
	BENCH_BIN=$(CURDIR)/bin $(GO) test ./internal/bench -v -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m

demo: build
	scripts/demo.sh bin/devtool

clean:
	rm -rf bin dist
