name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The oldest Rust that Cargo.toml promises.
      RUSTUP_TOOLCHAIN: "1.95"
      # The runner's own browser.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
        with:
          # web/test builds the released site from the history.
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/cragsmith/site-*
          key: released-site-${{ hashFiles('web/released-site') }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
