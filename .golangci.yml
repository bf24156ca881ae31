version: "2"
run:
  build-tags: [mpi, cshared]
linters:
  enable: [copyloopvar, errorlint, forbidigo, gocritic, intrange, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  exclusions:
    rules:
      - {path: internal/testkit/property, linters: [forbidigo]}
  settings:
    forbidigo:
      forbid:
        - {pattern: '^rapid\.(Make)?Check$', msg: 'use internal/testkit/property, which is seeded'}
    misspell:
      ignore-rules: [neighbour, neighbours]
    errcheck:
      # A failed write to a buffered stream is reported by its Flush, and one to
      # stderr has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*bufio.Writer).Write, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteString]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofumpt]
