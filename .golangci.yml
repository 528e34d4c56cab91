version: "2"
linters:
  default: standard
  enable:
    - misspell
    - unconvert
  exclusions:
    presets:
      # Printing to a stream and closing a file that was only read.
      - std-error-handling
formatters:
  enable:
    - gofmt
