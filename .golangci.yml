version: "2"
run:
  build-tags: [hosts]
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      mode: restricted # comments only: strings hold Portuguese and deliberate typos
    thelper:
      test:
        begin: false # it takes a table's test function for a helper
    nolintlint:
      require-explanation: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
