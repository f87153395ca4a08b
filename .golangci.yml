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
    - forbidigo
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
            - { pkg: path/filepath, desc: "use Places.System, so that every system is tested on any machine" }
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
        # Below the root, the screen reaches the store only through ops. The other packages give it types.
        operations:
          files: ["**/tui/internal/**", "!**/tui/internal/{app,uitest}/**", "!$test"]
          allow:
            - permtui/store/claude$
            - permtui/store/hooks$
            - permtui/store/inbox$
            - permtui/store/ops$
            - permtui/store/projects$
          list-mode: lax
          deny:
            - { pkg: permtui/store, desc: call an operation in store/ops }
        network:
          files: ["$all", "!$test"]
          deny:
            - { pkg: net/http, desc: nothing uses the network }
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      # The exclusions below name who may make each of these calls.
      forbid:
        - pattern: ^(usage\.(Replay|Suggest\w*)|tidy\.New|lint\.(Check\w*|NewBatch)|projects\.(Find|Read|Check))$
          msg: "assembles a job: call its function in store/ops"
        - { pattern: \.Ops\.Undo$, msg: belongs to the undo question }
        - { pattern: \.Ops\.Inbox$, msg: belongs to the inbox }
        - { pattern: \.Ops\.(Silence|Unsilence|Critique)$, msg: belongs to the problems dialog }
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
      - { linters: [forbidigo], path: _test\.go$ }
      - { linters: [forbidigo], path: ^(model|store)/ }
      - { linters: [forbidigo], path: dialog/undo\.go$, text: belongs to the undo question }
      - { linters: [forbidigo], path: (tab/inbox|dialog/autofix)/, text: belongs to the inbox }
      - { linters: [forbidigo], path: dialog/problems/, text: belongs to the problems dialog }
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
