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
    - lll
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
        # On the screen, imports run app → tab → dialog → widgets, and no feature sees another.
        tabs:
          files: ["**/tui/internal/tab/**", "**/tui/internal/entries/**", "!$test"]
          deny:
            - { pkg: permtui/tui/internal/app, desc: a tab answers the root with an action }
            - { pkg: permtui/tui/internal/tab/, desc: no tab sees another }
            - { pkg: os, desc: only the store does I/O }
        dialogs:
          files: ["**/tui/internal/dialog/**", "!$test"]
          allow:
            - permtui/tui/internal/dialog$
            - permtui/tui/internal/dialog/editor$
          list-mode: lax
          deny:
            - { pkg: permtui/tui/internal/app, desc: a dialog answers the root with an action }
            - { pkg: permtui/tui/internal/tab/, desc: no dialog sees a tab }
            - { pkg: permtui/tui/internal/dialog/, desc: "no dialog sees another feature's, except the editor" }
            - { pkg: os, desc: only the store does I/O }
        widgets:
          files:
            - "**/tui/internal/{field,keys,look,table,text,theme,ui}/**"
            - "!$test"
          deny:
            - { pkg: permtui/tui/internal/app, desc: a widget serves every feature }
            - { pkg: permtui/tui/internal/tab/, desc: a widget serves every feature }
            - { pkg: permtui/tui/internal/dialog, desc: a widget serves every feature }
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
    lll:
      line-length: 120
      tab-width: 1
    misspell:
      ignore-rules: [mosquitto] # A program.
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
