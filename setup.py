"""The one build setting that pyproject.toml cannot hold, since it depends on the Python that builds."""

import sysconfig

from setuptools import setup

# Free-threaded Python has no limited API. There the optional extension does not compile, and the tag is refused.
free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
setup(options={} if free_threaded else {"bdist_wheel": {"py_limited_api": "cp311"}})
