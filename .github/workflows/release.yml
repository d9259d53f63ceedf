name: Release archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu gives a program that runs with the oldest glibc.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: The pinned worlds are the same on this system
        run: cargo test --locked --no-default-features --test suite -- generator::digests
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: vastmap-${{ matrix.system }}
          path: |
            target/package/*.tar.gz
            target/package/*.zip
          if-no-files-found: error
