"""Builds nfogen as a program that needs no Python, checks it, and packs it as a zip in dist/."""

import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

with TemporaryDirectory(prefix="nfogen-", ignore_cleanup_errors=True) as scratch:
    folder = Path(scratch)
    venv.create(folder / "environment", with_pip=True)  # So that only nfogen's own libraries can get in.
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder / "environment"}), "python")
    for name in ("program.spec", "start.py"):  # From here, PyInstaller would take the clone for the installed nfogen.
        shutil.copy(HERE / name, folder)
    for arguments in (
        ["-m", "pip", "install", "--quiet", "pyinstaller>=6,<7", ROOT],
        [HERE / "check_extensions.py"],
        ["-m", "PyInstaller", "--log-level", "WARN", "program.spec"],
        [HERE / "check_program.py", folder / "dist" / "nfogen" / "nfogen"],
    ):
        subprocess.run([python, *arguments], cwd=folder, check=True)
    print(shutil.make_archive(str(ROOT / "dist" / f"nfogen-{sysconfig.get_platform()}"), "zip", folder / "dist"))
