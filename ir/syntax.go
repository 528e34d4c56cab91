package ir

// Syntax is an op's custom form.
type Syntax struct{}

// Parser is what a custom form is read through.
type Parser interface{}
