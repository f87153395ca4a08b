version: 2

project_name: permtui

before:
  hooks:
    - sh -c 'rm -rf build && mkdir -p build/completions'
    - sh -c 'for shell in bash zsh fish powershell; do go run ./cmd/permtui completion $shell > build/completions/permtui.$shell; done'
    - mv build/completions/permtui.powershell build/completions/permtui.ps1
    - go run -ldflags "-X main.version={{ .Version }}" ./cmd/permtui man build/man
    - sh -c 'gzip -9n build/man/*.1'

builds:
  - main: ./cmd/permtui
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - docs
      - { src: build/completions/*, dst: completions, strip_parent: true }
      - { src: build/man/*, dst: man, strip_parent: true }

nfpms:
  - formats: [deb, rpm]
    description: See, explain and change Claude Code's permissions
    maintainer: The permtui authors
    section: devel
    contents:
      - { src: build/completions/permtui.bash, dst: /usr/share/bash-completion/completions/permtui }
      - { src: build/completions/permtui.fish, dst: /usr/share/fish/vendor_completions.d/permtui.fish }
      - { src: build/completions/permtui.zsh, dst: /usr/share/zsh/vendor-completions/_permtui, packager: deb }
      - { src: build/completions/permtui.zsh, dst: /usr/share/zsh/site-functions/_permtui, packager: rpm }
      - { src: build/man/*, dst: /usr/share/man/man1/ }
      - { src: README.md, dst: /usr/share/doc/permtui/README.md }
      - { src: docs, dst: /usr/share/doc/permtui/docs, type: tree }

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot.{{ .ShortCommit }}"

# The project has no public address, so a release is built and never published.
release:
  disable: true
