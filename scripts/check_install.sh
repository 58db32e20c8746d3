#!/usr/bin/env bash
# Installs the last commit from git and from the `cargo package` archives, and has each binary
# compile the fixture vault outside the checkout. Arguments, such as --debug, go to `cargo install`.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$checkout" clone

cargo install --locked --git "file://$scratch/clone" --root from-git "$@" agent-wiki-cli

cargo package --locked --workspace --manifest-path clone/Cargo.toml --target-dir packed
for archive in packed/package/*.crate; do tar -xzf "$archive"; done
mv clone/fixtures/vault .
rm -rf clone
# The core's archive stands in for the registry, which changes the lock file; so not --locked.
cargo install --path agent-wiki-cli-* --root from-archives "$@" \
  --config "patch.crates-io.agent-wiki-core.path='$(echo "$scratch"/agent-wiki-core-*)'"

project="vault/02 Projects/Harbour"
from-git/bin/agent-wiki compile --source "$project" --yes --quiet
grep -q "Cache tide tables" "$project/Agent Wiki/DECISIONS_INDEX.md"
from-archives/bin/agent-wiki compile --source "$project" --output preview --yes --quiet
diff -r --ignore-matching-lines=generated_at preview "$project/Agent Wiki"
echo "ok: both installs give the same wiki"
