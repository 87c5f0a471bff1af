"""Prints the lowest version of each dependency that pyproject.toml allows, as requirements for pip."""

import re
import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in settings["build-system"]["requires"] + settings["project"]["dependencies"]:
    wanted, semicolon, marker = requirement.partition(";")
    bound = re.fullmatch(r"([\w.-]+).*?(?:>=|==|~=)\s*([\w.]+).*", wanted)
    if not bound:
        sys.exit(f"pyproject.toml: the dependency {requirement} has no lowest version")
    print(f"{bound[1]}=={bound[2]}{semicolon}{marker}")
