#!/bin/sh
# Installs a ctxhook release after checking its SHA-256 sum.
# Nothing runs before the last line, so a download that is cut short does nothing.
set -eu

usage="Usage: install.sh --from URL-OR-FOLDER [--prefix DIR]"

fail() {
  printf 'install.sh: %s\n' "$*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

target() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x86_64 ;;
    aarch64 | arm64) cpu=aarch64 ;;
    *) fail "There is no release for $(uname -m). Build from source." ;;
  esac
  case $(uname -s) in
    Linux) echo "$cpu-unknown-linux-gnu" ;;
    Darwin) echo "$cpu-apple-darwin" ;;
    *) fail "There is no release for $(uname -s) here. On Windows, use install.ps1." ;;
  esac
}

fetch() {
  case $from in
    http://* | https://*)
      if has curl; then
        curl -fsSL -o "$scratch/$1" "$from/$1"
      else
        wget -q -O "$scratch/$1" "$from/$1"
      fi
      ;;
    *) cp -- "${from#file://}/$1" "$scratch/$1" ;;
  esac || fail "Cannot fetch $from/$1. Check the address."
}

sha256() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

main() {
  from=${CTXHOOK_DOWNLOAD_URL:-}
  prefix=
  while [ $# -gt 0 ]; do
    case $1 in
      --from=*) from=${1#*=} ;;
      --prefix=*) prefix=${1#*=} ;;
      --from | --prefix)
        [ $# -gt 1 ] || fail "$1 needs a value. $usage"
        if [ "$1" = --from ]; then from=$2; else prefix=$2; fi
        shift
        ;;
      -h | --help) echo "$usage" && return ;;
      *) fail "Unknown argument $1. $usage" ;;
    esac
    shift
  done
  [ -n "$from" ] || fail "Say where the release is. $usage"
  from=${from%/}
  bin=${prefix:-$HOME/.local}/bin
  has sha256sum || has shasum || fail "Cannot check the download without sha256sum or shasum."
  archive=ctxhook-$(target).tar.gz

  scratch=$(mktemp -d)
  fresh=$bin/.ctxhook.$$
  trap 'rm -rf "$scratch" "$fresh"' EXIT
  trap 'exit 1' HUP INT TERM
  fetch "$archive"
  fetch "$archive.sha256"
  expected=$(cut -d ' ' -f 1 <"$scratch/$archive.sha256")
  [ "$(sha256 <"$scratch/$archive")" = "$expected" ] ||
    fail "$archive does not match its SHA-256 sum, so nothing was installed. Download it again."

  tar -xzf "$scratch/$archive" -C "$scratch" ctxhook
  mkdir -p "$bin"
  # A hook may be running the old binary, so the new one takes its name only once it works.
  cp "$scratch/ctxhook" "$fresh"
  chmod 755 "$fresh"
  version=$("$fresh" --version) || fail "The binary does not run on this system."
  mv -f "$fresh" "$bin/ctxhook"

  printf 'Installed %s as %s\n' "$version" "$bin/ctxhook"
  case :$PATH: in
    *:"$bin":*) ;;
    *) printf 'Add %s to your PATH.\n' "$bin" ;;
  esac
  echo "Next: run 'ctxhook init' in your vault."
}

main "$@"
