name: Build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Set the repository variable NFOGEN_GIT_URL (Settings > Secrets and variables > Actions > Variables)
      # to the https URL of nfogen's git repository; add @TAG to pin a version.
      # Never install it by name: the package called nfogen on PyPI is another program.
      - name: Install nfogen
        env:
          NFOGEN_GIT_URL: ${{ vars.NFOGEN_GIT_URL }}
        run: pip install "git+${NFOGEN_GIT_URL:?set this repository variable to the git URL of nfogen}"
      - run: nfogen lint --strict main.nml
      - run: nfogen compile main.nml
      - uses: actions/upload-artifact@v4
        with:
          name: grf
          path: main.grf
