name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # Desktop VS Code needs a display, which only the Linux runners lack.
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum bash .ci/run
      - if: runner.os != 'Linux'
        run: bash .ci/run
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: prowlens-${{ matrix.os }}
          path: prowlens-*.vsix
