// Package ir is MLIR's data model: types, attributes, ops in blocks and
// regions, the definitions that give ops their meaning, and the verifier.
//
// Types are interned, so == compares them. Types and attributes never change
// once made. Ops are changed by one goroutine at a time, but different
// functions of a module may be changed at once.
package ir
