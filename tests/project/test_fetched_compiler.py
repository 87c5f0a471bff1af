"""The compiler that an install fetches builds every extension for every system, from headers that are true."""

import re
import runpy
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.peers import require

ROOT = Path(__file__).parents[2]
EXTENSIONS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["ext-modules"]
zig = SimpleNamespace(**runpy.run_path(str(ROOT / "distribution" / "zig.py")))
PREAMBLE = """
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdlib.h>
#include <string.h>
int printf(const char *, ...);
"""
pytestmark = pytest.mark.xdist_group("fetched-compiler")


@pytest.fixture(scope="module")
def compiler(tmp_path_factory):
    """Fetched by a Python that has no pip, as when uv builds."""
    folder = tmp_path_factory.mktemp("zig")
    venv.create(folder / "bare")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            sys, "executable", str(Path(sysconfig.get_path("scripts", "venv", {"base": folder / "bare"}), "python"))
        )
        return zig.fetch(folder)


@pytest.mark.parametrize("entry", EXTENSIONS, ids=lambda entry: entry["name"])
@pytest.mark.parametrize(("platform", "magic"), [("win-amd64", b"MZ"), ("win-arm64", b"MZ"), ("macosx", b"\xcf\xfa")])
def test_it_links_for_other_systems(compiler, tmp_path, monkeypatch, entry, platform, magic):
    assert (entry["optional"], entry["py-limited-api"]) == (True, True)
    if (platform, sys.platform) == ("macosx", "win32"):
        pytest.skip("a build for macOS takes its processor from Unix's name for this one")
    monkeypatch.chdir(ROOT)
    extension = SimpleNamespace(
        sources=entry["sources"],
        include_dirs=entry.get("include-dirs", []),
        define_macros=entry.get("define-macros", []),
    )
    built = zig.build(compiler, extension, tmp_path / "build", platform).read_bytes()
    assert built.startswith(magic)
    assert f"PyInit_{entry['name'].rpartition('.')[2]}".encode() in built


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a compiler that takes gcc's flags")
def test_the_stand_in_headers_agree_with_the_real_ones(tmp_path):
    gcc = require("gcc", "install the package gcc")
    stand_in = "".join(path.read_text("utf-8") for path in sorted(zig.HEADERS.iterdir()))
    declarations = re.findall(r"^(?:PyAPI|extern) (.*;)$", stand_in, re.MULTILINE)
    if sys.version_info >= (3, 13):  # These stay in the stable ABI, but its headers no longer declare them.
        declarations = [each for each in declarations if "_SizeT(" not in each]
    assert len(declarations) > 20
    # A name must be in the limited API already, and declaring it again with another type is an error.
    names = [re.search(r"(\w+)(\(|;)", each)[1] for each in declarations]
    again = "".join(
        f"void *use_{name} = &{name}; extern {each}\n" for name, each in zip(names, declarations, strict=True)
    )
    facts = [f"sizeof({name})" for name in re.findall(r"^(?:typedef struct .*)?\} (\w+);$", stand_in, re.MULTILINE)]
    facts += re.findall(r"^#define (\w+) \(?\d", stand_in, re.MULTILINE)
    facts += [
        f"__builtin_offsetof({each})" for each in ("Py_buffer, len", "PyModuleDef, m_methods", "PyObject, ob_type")
    ]
    program = "int main(void) {" + "".join(f'printf("%ld ", (long)({fact}));' for fact in facts) + "}\n"

    def compiled(text, headers, *flags):
        (tmp_path / "facts.c").write_text(PREAMBLE + text, "utf-8")
        subprocess.run([gcc, "-I", headers, *flags, "facts.c"], cwd=tmp_path, check=True)

    def printed(headers):
        compiled(program, headers, "-o", "facts")
        return dict(zip(facts, subprocess.check_output(tmp_path / "facts").split(), strict=True))

    real = sysconfig.get_path("include")
    compiled(again, real, "-fsyntax-only")
    assert printed(zig.HEADERS) == printed(real)
