name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    permissions:
      contents: read
      id-token: write
      attestations: write
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build
        run: .ci/release dist
      - name: Install it and approve a gate
        if: runner.os == 'Linux'
        run: sudo apt-get install -y tmux && .ci/try-release dist
      - uses: actions/attest-build-provenance@v2
        with:
          subject-path: |
            dist/*.tar.gz
            dist/*.tgz
      # The files stay with the workflow's run. Publishing them is a maintainer's own step.
      - uses: actions/upload-artifact@v4
        with:
          name: gatecard-${{ matrix.os }}
          path: dist
          if-no-files-found: error
