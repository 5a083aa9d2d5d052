name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Format and lints
        run: cargo fmt --check && cargo clippy --locked -- -D warnings
      - name: All tests
        if: runner.os != 'Windows'
        run: cargo test --locked
      - name: The tests that need no pseudo-terminal
        if: runner.os == 'Windows'
        run: cargo test --locked --lib --test layers
      - name: Draw a card of the demo
        run: |
          cargo run --locked -- demo --keep "$RUNNER_TEMP/shop"
          cargo run --locked -- show --dir "$RUNNER_TEMP/shop" --run free-shipping | grep "3 code files"
