name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The oldest Node that Ember installs on. The scripts move to the pinned one by themselves.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # Every runner has Chrome and PowerShell already.
      - name: Install shells and full-screen programs (Linux)
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes zsh fish vim less htop tmux
      - name: Install shells and full-screen programs (macOS)
        if: runner.os == 'macOS'
        run: brew install fish htop tmux
      - run: npm run check
      - run: npm test
      - run: npm run test:install
      - if: runner.os == 'Linux'
        run: npm run test:faults
