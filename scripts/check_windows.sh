#!/usr/bin/env bash
# Builds the CLI for Windows and runs its tests under wine. Arguments go to `cargo test`.
# On Debian it needs: apt-get install wine wine64 gcc-mingw-w64-x86-64
set -euo pipefail
cd "$(dirname "$0")/.."
WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
wineboot --init
scripts/with_target.sh x86_64-pc-windows-gnu \
  cargo test --locked --target x86_64-pc-windows-gnu --package agent-wiki-cli --no-fail-fast "$@"
