module example.com/calc

go 1.26.8

require (
	github.com/rogpeppe/go-internal v1.16.0
	github.com/assay/assay v0.0.0
)

require (
	github.com/google/flatbuffers v26.12.11+incompatible // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/pelletier/go-toml/v2 v2.4.3 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
	golang.org/x/tools v0.26.0 // indirect
)

// Test against the copy of assay that holds this example.
replace github.com/assay/assay => ../..
