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

# Rust's standard library takes its random numbers from a DLL that wine 8.0 lacks.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -e $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C

scripts/with_target.sh x86_64-pc-windows-gnu \
  cargo test --locked --target x86_64-pc-windows-gnu --package agent-wiki-cli --no-fail-fast "$@"
