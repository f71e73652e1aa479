name: Checks

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu restricts user namespaces, which the tests of the real clients and their sandbox use.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # The release publishes these very archives, so a tag is never the first try.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen
      - run: deno task build --target ${{ matrix.target }}
      - name: Check that the tag is the binary's version
        if: github.ref_type == 'tag'
        run: test "$(dist/ctxhook --version)" = "ctxhook ${GITHUB_REF_NAME#v}"
      - run: deno test -A --no-check --parallel tests/unit
      - run: deno task test:binary
        env:
          CTXHOOK_TEST_RELEASE: "1"
      - run: deno task package --target ${{ matrix.target }} --out dist/release
      - name: Install the archive
        if: runner.os != 'Windows'
        run: sh scripts/install.sh --from dist/release --prefix "$RUNNER_TEMP/prefix"
      - name: Install the archive on Windows
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          scripts/install.ps1 -From dist/release -Prefix "$env:RUNNER_TEMP/prefix"
          & "$env:RUNNER_TEMP/prefix/bin/ctxhook.exe" --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/release/*
          if-no-files-found: error
          retention-days: 7
