"""Fails unless the installed nfogen has every one of its C extensions. A build leaves them out without failing."""

import tomllib
from importlib import import_module
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for entry in settings["tool"]["setuptools"]["ext-modules"]:
    import_module(entry["name"])
