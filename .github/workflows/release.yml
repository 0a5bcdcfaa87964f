# A tag such as v0.2.0 drafts a release with a binary for each system. Run by hand, it only builds and checks them.
name: Release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own kind of machine, so that the catalogue is checked where the binary will run.
        # The container's C library is older than the runner's, so the binary runs on more systems.
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-2025, suffix: .exe, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      RUSTFLAGS: ${{ matrix.rustflags }}
      FOLDER: cragsmith-${{ matrix.name }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build
        run: |
          cargo build --locked --release
          mkdir -p "$FOLDER/font-licences"
          cp "target/release/cragsmith$SUFFIX" README.md CHANGELOG.md LICENSE-* "$FOLDER"
          cp -r docs "$FOLDER"
          cp fonts/OFL-* "$FOLDER/font-licences"
      - name: Check that share codes of every edition give their cliffs
        run: |
          cargo test --locked --release --test suite -- catalogue released | tee catalogue.log
          grep -q 'test result: ok\. [1-9]' catalogue.log
      - name: Roll a cliff from an empty folder
        run: |
          cd "$(mktemp -d)"
          "$GITHUB_WORKSPACE/$FOLDER/cragsmith$SUFFIX" --out cliff
          test -s cliff/cliff.pdf
      - name: Pack
        run: |
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: packed/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: packed
          merge-multiple: true
      - name: Draft the release, with the changelog's newest entry
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { entries++; next } entries == 1' CHANGELOG.md > notes.md
          (cd packed && sha256sum cragsmith-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" packed/* --draft --verify-tag --notes-file notes.md
