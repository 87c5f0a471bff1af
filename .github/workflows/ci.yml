name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  against-the-game:
    # Debian 12 has OpenTTD 13, and .ci/run adds 15.
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --editable ".[test]"
      # Without CI, the tests that need the game or grfcodec skip.
      - run: env -u CI python -m pytest -n auto --dist loadgroup
        shell: bash

  free-threaded:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14t"
      - run: python -m pip install .
      - run: nfogen compile examples/roads/main.nml --grf roads.grf

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: python -m pip install "cibuildwheel>=3,<4"
      - run: python -m cibuildwheel --output-dir wheels
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.os }}
          path: wheels/*.whl

  windows-program:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python distribution/build_program.py
      - uses: actions/upload-artifact@v7
        with:
          name: windows-program
          path: dist/*.zip

  # Only this job may write to the repository.
  release:
    if: github.ref_type == 'tag'
    needs: [against-the-game, tests, wheels, windows-program]
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: write
    steps:
      - name: Attach the wheels and the Windows program
        run: |
          gh run download "$GITHUB_RUN_ID"
          if gh release view -- "$TAG" > /dev/null 2>&1; then
            gh release upload --clobber -- "$TAG" ./*/*.whl ./*/*.zip
          else
            gh release create --verify-tag --generate-notes -- "$TAG" ./*/*.whl ./*/*.zip
          fi
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
