"""Builds each entry of `ext-modules`: with the system's C compiler, or else with one that is fetched.

Both ways must work, so an extension keeps to this C:

- It includes only Python.h, stdint.h, stdlib.h and string.h, and uses only what their stand-ins in `include/` declare.
  Anything of Python 3.11's stable ABI, and any plain function of the C library, may be added there.
- It has no floating point, no variables of a thread, and no code that runs as it is loaded. Those need a C runtime.
- Its entry sets `optional` and `py-limited-api`, and Python code does the same work where it is missing.
"""

import subprocess
import sys
import sysconfig
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

from distribution import zig

HAS_STABLE_ABI = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")

_LOAD = "import sys, importlib.util as util; util.module_from_spec(util.spec_from_file_location(*sys.argv[1:]))"


class BuildExtensions(build_ext):
    """Leaves out an extension that cannot be built, so that the install still succeeds."""

    def build_extensions(self) -> None:
        if not HAS_STABLE_ABI:
            return
        if not any(Path(folder, "Python.h").is_file() for folder in self.include_dirs):
            self.compiler.add_include_dir(str(zig.HEADERS))  # Linux systems keep it in a package of its own.
        with TemporaryDirectory(prefix="nfogen-", ignore_cleanup_errors=True) as folder:
            self._scratch = Path(folder)
            super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        try:
            super().build_extension(ext)
        except (BaseError, CCompilerError) as error:
            self.warn(f"the system's C compiler cannot build {ext.name}: {error}")
            if self._fetched_compiler:
                self._build_with_zig(self._fetched_compiler, ext)

    @cached_property
    def _fetched_compiler(self) -> Path | None:
        try:
            return zig.fetch(self._scratch)
        except (OSError, subprocess.SubprocessError, BadZipFile) as error:
            self.warn(f"no C compiler could be fetched, so nfogen will be slower: {error}")
            return None

    def _build_with_zig(self, compiler: Path, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name)).resolve()
        try:
            built = zig.build(compiler, ext, self._scratch / ext.name)
            # In a process of its own, since a library that does not fit this system may crash.
            subprocess.run([sys.executable, "-c", _LOAD, ext.name, built], check=True)
            self.mkpath(str(output.parent))
            self.copy_file(str(built), str(output))
        except (OSError, subprocess.SubprocessError) as error:
            self.warn(f"the fetched C compiler cannot build {ext.name}, so nfogen will be slower: {error}")
