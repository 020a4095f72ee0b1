version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocritic:
      disabled-checks:
        - ifElseChain
        - singleCaseSwitch
    misspell:
      ignore-rules:
        - requried # the example of a misspelt keyword
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,*testing.B,testing.TB"
        - name: error-return
        - name: exported
          arguments:
            - disableStutteringCheck
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      # Internal packages have no outside readers: comment what needs it.
      - path: /internal/
        linters: [revive]
        text: "^exported: exported "

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
