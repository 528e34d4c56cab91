GOLANGCI_LINT ?= golangci-lint

.PHONY: build test lint bench

# Static binaries: bin/assay, and bin/FileCheck, which links the matcher alone.
build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/assay ./cmd/FileCheck

test:
	go test ./...

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

bench:
	go test -run '^$$' -bench . -benchmem ./...
