version: 2
project_name: fulcrum

builds:
  - main: ./cmd/fulcrum
    env: [CGO_ENABLED=0]
    tags: [urfave_cli_no_docs]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README*.md, config.toml, docs/*]

checksum:
  name_template: checksums.txt
