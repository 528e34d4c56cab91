GOLANGCI_LINT ?= golangci-lint

SYSTEMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

.PHONY: build test lint bench dist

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

# Static archives for each system, and their checksums, in dist/.
dist:
	rm -rf dist
	set -e; for system in $(SYSTEMS); do \
		CGO_ENABLED=0 GOOS=$${system%-*} GOARCH=$${system#*-} \
			go build -trimpath -ldflags=-s -o dist/assay-$$system/ ./cmd/assay ./cmd/FileCheck; \
		cp -R $(wildcard README.md LICENSE NOTICE) docs dist/assay-$$system/; \
		tar -C dist -czf dist/assay-$$system.tar.gz assay-$$system; \
		rm -r dist/assay-$$system; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS
