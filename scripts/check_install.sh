#!/usr/bin/env bash
# Installs the last commit in every way that is offered, outside the checkout, and has each program
# compile the example. The builds are debug builds. It needs npm, and the Python tools of
# scripts/requirements.txt on PATH.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$checkout" clone
cp -r clone/fixtures/vault vault
# One folder for all the builds, so that the dependencies are compiled once.
export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$checkout/target}
export UV_TOOL_DIR=$scratch/uv UV_TOOL_BIN_DIR=$scratch/from-wheel/bin PRE_COMMIT_HOME=$scratch/hooks
mkdir home
project="vault/02 Projects/Harbour"

# compiles NAME COMMAND...: the command writes the same wiki as the first one did.
compiles() {
  "${@:2}" compile --source "$project" --output "wikis/$1" --yes --quiet
  grep -q "Cache tide tables" "wikis/$1/DECISIONS_INDEX.md"
  diff -r --ignore-matching-lines=generated_at wikis/wheel "wikis/$1"
  echo "ok: $1"
}

# has_plugins PROGRAM: `setup` names a folder of the package, and that has every plugin whole.
has_plugins() {
  local folder
  folder=$(HOME=$scratch/home "$1" setup gemini --source "$project" | sed -n 's/^gemini extensions install //p')
  [[ $folder == "$scratch"/* ]]
  for name in .agents .claude-plugin plugins; do diff -r "clone/$name" "$folder/../../$name"; done
}

python3 clone/scripts/package.py wheel dist --profile dev --quiet
uv tool install --quiet dist/*.whl
compiles wheel from-wheel/bin/agent-wiki
has_plugins from-wheel/bin/agent-wiki
compiles uvx uvx --quiet --isolated --no-cache --from dist/*.whl agent-wiki
PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/from-pipx PIPX_MAN_DIR=$scratch/man pipx install --quiet dist/*.whl
compiles pipx from-pipx/agent-wiki
has_plugins from-pipx/agent-wiki

python3 clone/scripts/package.py npm dist dist/*.whl
npm install --silent --global --prefix from-npm ./dist/*.tgz
compiles npm from-npm/bin/agent-wiki
has_plugins from-npm/bin/agent-wiki
compiles npx npx --yes --cache npm-cache --package ./dist/*.tgz agent-wiki
from-npm/bin/agent-wiki list --source vault 2>/dev/null || refusal=$?
[[ ${refusal:-0} == 3 ]]

# The pre-commit hooks pass on a fresh wiki, and each fails on its own fault.
git init --quiet mill
mkdir mill/docs
printf '# Decisions\n\n- Grind the rye at dawn.\n' >mill/docs/Decisions.md
hook() { (cd mill && PATH=$scratch/from-wheel/bin:$PATH pre-commit try-repo "$scratch/clone" "$@" >../hook.log); }
from-wheel/bin/agent-wiki compile --source mill/docs --yes --quiet
hook || { cat hook.log && exit 1; }
printf -- '- Follow [the plan](Absent.md) always.\n' >>mill/docs/Decisions.md
printf '[lint]\nbroken-link = "error"\n' >mill/docs/agent-wiki.toml
for id in agent-wiki-check agent-wiki-lint; do
  if hook "$id" || ! grep -q "exit code: 1$" hook.log; then cat hook.log && exit 1; fi
done
echo "ok: pre-commit"

python3 -m venv from-pip-git
MATURIN_PEP517_ARGS="--profile dev" from-pip-git/bin/pip install --quiet --disable-pip-version-check "git+file://$scratch/clone"
compiles pip-git from-pip-git/bin/agent-wiki

cargo install --quiet --debug --locked --git "file://$scratch/clone" --root from-git agent-wiki-cli
compiles cargo-git from-git/bin/agent-wiki

cargo package --quiet --no-verify --locked --workspace --exclude agent-wiki-probe --manifest-path clone/Cargo.toml --target-dir packed
for archive in packed/package/*.crate; do tar -xzf "$archive"; done
rm -rf clone
# The core's archive stands in for the registry, which changes the lock file; so not --locked.
cargo install --quiet --debug --path agent-wiki-cli-* --root from-archives \
  --config "patch.crates-io.agent-wiki-core.path='$(echo "$scratch"/agent-wiki-core-*)'"
compiles cargo-archives from-archives/bin/agent-wiki
