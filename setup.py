"""The build settings that pyproject.toml cannot hold, since they depend on the Python that builds."""

import sys
from pathlib import Path

from setuptools import setup

sys.path.insert(0, str(Path(__file__).resolve().parent))

from distribution.extensions import HAS_STABLE_ABI, BuildExtensions

setup(
    cmdclass={"build_ext": BuildExtensions},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if HAS_STABLE_ABI else {},
)
