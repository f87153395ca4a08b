version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # Imports run one way, cmd → tui → store → model, and model is pure.
      rules:
        model:
          files: ["**/model/**", "!$test"]
          deny:
            - { pkg: permtui/store, desc: model imports nothing above it }
            - { pkg: permtui/tui, desc: model imports nothing above it }
            - { pkg: os, desc: model does no I/O }
        store:
          files: ["**/store/**"]
          deny:
            - { pkg: permtui/tui, desc: store imports nothing above it }
        network:
          files: ["$all", "!$test"]
          deny:
            - { pkg: net/http, desc: nothing uses the network }
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Nothing can be done about a failed close or unlock on the way out. Writes check theirs.
      - linters: [errcheck]
        source: "^\\s*defer "

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [permtui]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
