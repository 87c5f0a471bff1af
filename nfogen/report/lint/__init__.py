"""Lint's findings in each format. A module is named after its `--format`."""
