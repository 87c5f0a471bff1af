"""A C compiler for a machine that has none: the Clang and the linkers inside Zig, from PyPI.

It is no build requirement, since pip fails the whole install when it cannot get one of those. It would also unpack
20,000 files, where three are enough. `zig cc` is not used either, since it first compiles a C runtime for minutes.
"""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from platform import machine
from typing import TYPE_CHECKING
from zipfile import ZipFile

if TYPE_CHECKING:
    from setuptools import Extension

REQUIREMENT = "ziglang==0.17.1"
HEADERS = Path(__file__).resolve().with_name("include")

_PROGRAM = "ziglang/zig.exe" if os.name == "nt" else "ziglang/zig"
_FOR_MACOS = ("ziglang/lib/std/std.zig", "ziglang/lib/libc/darwin/")  # Zig knows its library folder by the first.
_FLAGS = ("-O3", "-fwrapv", "-nostdinc", "-fno-stack-protector")
_WINDOWS_MACHINES = {"win-amd64": ("x86_64", "i386:x86-64"), "win-arm64": ("aarch64", "arm64")}


def fetch(folder: Path) -> Path:
    """Download Zig into a folder, and return its program."""
    # pip's settings in files and variables apply. A machine that is offline must not wait long.
    download = ["download", "--no-deps", "--only-binary=:all:", "--no-input", "--retries=1", "--dest", folder]
    subprocess.run(
        [*_pip(folder), *download, REQUIREMENT], check=True, env=os.environ | {"PIP_REQUIRE_VIRTUALENV": "0"}
    )
    for wheel in folder.glob("ziglang-*.whl"):
        with ZipFile(wheel) as archive:
            wanted = [name for name in archive.namelist() if name == _PROGRAM or name.startswith(_FOR_MACOS)]
            archive.extractall(folder, wanted)
    (folder / _PROGRAM).chmod(0o755)
    return folder / _PROGRAM


def _pip(folder: Path) -> list[str | Path]:
    """The command for pip. `-E` undoes the variables with which pip hides itself from a build."""
    if subprocess.run([sys.executable, "-E", "-c", "import pip"], capture_output=True).returncode == 0:
        return [sys.executable, "-E", "-m", "pip"]
    subprocess.run([sys.executable, "-E", "-m", "venv", folder / "pip"], check=True)  # uv builds without pip.
    return [folder / "pip" / ("Scripts" if os.name == "nt" else "bin") / "python", "-E", "-m", "pip"]


def build(zig: Path, extension: "Extension", folder: Path, platform: str = sysconfig.get_platform()) -> Path:
    """Build an extension in a new folder, and return its file."""
    folder.mkdir()
    if platform.startswith("win"):
        return _build_for_windows(zig, extension, folder, platform)
    output = folder / "extension.so"
    if platform.startswith("macosx"):
        target = f"{machine().replace('arm64', 'aarch64')}-macos"
        objects = _compile(zig, extension, folder, f"--target={target}11")
        flags = ["-dynamic", "-target", target, "-OReleaseFast", "-fno-compiler-rt", "-fallow-shlib-undefined"]
        _run(
            zig,
            "build-lib",
            *objects,
            *flags,
            "--cache-dir",
            folder,
            "--global-cache-dir",
            folder,
            f"-femit-bin={output}",
        )
    else:
        # Python has loaded the C library already, so nothing is linked.
        _run(zig, "ld.lld", "-shared", *_compile(zig, extension, folder, "-fPIC"), "-o", output)
    return output


def _build_for_windows(zig: Path, extension: "Extension", folder: Path, platform: str) -> Path:
    if platform not in _WINDOWS_MACHINES:
        raise OSError("it needs a 64-bit Python")
    processor, dlltool_name = _WINDOWS_MACHINES[platform]
    inputs = _compile(zig, extension, folder, f"--target={processor}-windows-msvc")
    for library, names in _windows_imports().items():
        definitions, imports = folder / f"{library}.def", folder / f"{library}.lib"
        definitions.write_text("\n".join([f"LIBRARY {library}.dll", "EXPORTS", *names]), "ascii")
        _run(zig, "dlltool", "-m", dlltool_name, "-d", definitions, "-l", imports)
        inputs.append(imports)
    output = folder / "extension.pyd"
    _run(zig, "lld-link", "-dll", "-noentry", "-nodefaultlib", *inputs, f"-out:{output}")
    return output


def _windows_imports() -> dict[str, list[str]]:
    """What each DLL gives. The linker takes only the names that are used."""

    def declared(header: str, start: str) -> list[str]:
        return re.findall(rf"^{start}[\w *]*?(\w+)(?:\(.*\))?;$", (HEADERS / header).read_text("utf-8"), re.MULTILINE)

    return {
        "python3": declared("Python.h", "PyAPI "),
        "ucrtbase": declared("stdlib.h", "extern ") + declared("string.h", "extern "),
        "ntdll": ["__chkstk"],  # The compiler calls it in a function with a large stack frame.
    }


def _compile(zig: Path, extension: "Extension", folder: Path, system_flag: str) -> list[Path]:
    flags = [*_FLAGS, system_flag, *(f"-I{each}" for each in (HEADERS, *extension.include_dirs))]
    flags += [f"-D{name}" if value is None else f"-D{name}={value}" for name, value in extension.define_macros]
    objects = [folder / f"{number}.o" for number in range(len(extension.sources))]
    for source, output in zip(extension.sources, objects, strict=True):
        _run(zig, "clang", "-c", *flags, source, "-o", output)
    return objects


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
