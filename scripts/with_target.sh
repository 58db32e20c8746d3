#!/usr/bin/env bash
# with_target.sh TARGET COMMAND...: runs a command that needs that target's standard library.
# Where rustup cannot add it, this says that the check was skipped.
set -euo pipefail
if [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1"; then
  exec "${@:2}"
fi
echo "SKIPPED, because the standard library for $1 cannot be had: ${*:2}"
