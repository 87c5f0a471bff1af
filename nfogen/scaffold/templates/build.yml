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
      - run: nfogen lint --strict --format github
      - run: nfogen compile
      - uses: actions/upload-artifact@v7
        with:
          name: grf
          path: main.grf
      # A pushed tag becomes a release. It is checked against the .tar of the last release on GitHub.
      - name: Pack the release
        if: github.ref_type == 'tag'
        run: |
          last=$(gh release list --exclude-drafts --json tagName --jq 'map(.tagName) - [env.TAG] | first // ""')
          if [ -n "$last" ]; then
            gh release download --pattern '*.tar' --output previous.tar -- "$last"
            nfogen release --previous previous.tar --json > release.json
          else
            nfogen release --json > release.json
          fi
          python -c 'import json, sys; print(json.load(sys.stdin)["changelog"] or "")' < release.json > release/notes.md
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: release
          path: release

  # Only this job may write to the repository.
  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: write
    steps:
      - name: Publish the release
        run: |
          gh run download "$GITHUB_RUN_ID" --name release
          if gh release view -- "$TAG" > /dev/null 2>&1; then
            gh release upload -- "$TAG" ./*.tar
          else
            gh release create --verify-tag --notes-file notes.md -- "$TAG" ./*.tar
          fi
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
