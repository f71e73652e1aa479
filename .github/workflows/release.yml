name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    needs: checks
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
        run: test "$(dist/ctxhook --version)" = "ctxhook ${GITHUB_REF_NAME#v}"
      - run: deno task test:binary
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

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Check and gather the sums
        working-directory: release
        run: |
          cat ./*.sha256 > SHA256SUMS
          sha256sum --check SHA256SUMS
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          release/* scripts/install.sh scripts/install.ps1
