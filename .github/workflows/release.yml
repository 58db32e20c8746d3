# Builds the wheels and the npm package for a tag, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          # zig links against an old glibc, so that the program runs on older systems too.
          - { os: ubuntu-24.04, flags: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, flags: --zig --compatibility manylinux2014 }
          - { os: macos-15, flags: "" }
          - { os: macos-15-intel, flags: "" }
          - { os: windows-2025, flags: "" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python -m pip install "maturin[zig]==1.17.1"
      - run: python scripts/package.py wheel dist --profile release ${{ matrix.flags }}
      - name: Install the wheel and compile the example
        run: |
          python -m pip install dist/*.whl
          agent-wiki compile --source "fixtures/vault/02 Projects/Harbour" --yes
          agent-wiki compile --source "fixtures/vault/02 Projects/Harbour" --check
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  release:
    needs: wheel
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: python3 scripts/package.py npm dist dist/*.whl
      - run: npm install --global ./dist/*.tgz && agent-wiki --version
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist/*.tgz
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
