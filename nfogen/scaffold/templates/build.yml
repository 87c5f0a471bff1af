name: Build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # Between the quotes goes git+, the https URL of nfogen's repository, and @ with a tag or a commit.
      # Never install it by name: the package called nfogen on PyPI is another program.
      - name: Install nfogen
        run: pip install "$install_url"
      - run: nfogen lint --strict --format github main.nml
      - run: nfogen compile main.nml
      - uses: actions/upload-artifact@v7
        with:
          name: grf
          path: main.grf
