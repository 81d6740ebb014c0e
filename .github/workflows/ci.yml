name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  frama-c-25:
    name: Tests on Frama-C 25 (Debian 12)
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1-bookworm
      # The tests wait for killed processes to go, so something must reap orphans.
      options: --init
    steps:
      - uses: actions/checkout@v5
      - run: ci/test

  frama-c-33:
    name: Tests on Frama-C 33 (opam)
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: ocaml/setup-ocaml@v3
        with:
          ocaml-compiler: "5.3"
      - name: Install Frama-C and the provers
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends z3 cvc4 cvc5 libgmp-dev
          opam install --yes frama-c.33.0
      - run: opam exec -- ci/test plugin tests programs clients sarif install

  tarball:
    name: Tarball for ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      matrix:
        include:
          # The oldest runner, so that the binary asks for an old glibc.
          - { platform: linux-x86_64, runner: ubuntu-22.04 }
          - { platform: macos-arm64, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
      - run: cargo build --release --locked
      - run: ci/package target/release/frama-c-mcp ${{ matrix.platform }} dist
      - name: Install from the tarball
        run: |
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP"/frama-c-mcp-${{ matrix.platform }}/install "$RUNNER_TEMP/prefix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/
          if-no-files-found: error

  release:
    name: Rolling release
    if: github.event_name == 'push'
    needs: [frama-c-25, frama-c-33, tarball]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Replace the release named latest
        working-directory: dist
        run: |
          cat ./*.sha256 >SHA256SUMS
          sha256sum --check SHA256SUMS
          if gh release view latest >/dev/null 2>&1; then
            gh release delete latest --cleanup-tag --yes
          fi
          gh release create latest ./*.tar.gz SHA256SUMS --target "$GITHUB_SHA" --latest \
            --title "Latest build" --notes "Built from $GITHUB_SHA, which passed the tests on Frama-C 25 and 33."
