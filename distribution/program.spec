# PyInstaller's recipe for the program that needs no Python. nfogen must be installed, and not as editable.
# It makes a folder, since a single file would unpack itself at every start.
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

analysis = Analysis(
    ["start.py"],
    hiddenimports=collect_submodules("nfogen", on_error="raise"),  # Commands, features and rules load by name.
    binaries=collect_dynamic_libs("z3"),
    # The metadata holds the licences of the libraries.
    datas=collect_data_files("nfogen", excludes=["**/*.c", "**/*.pyi"]) + copy_metadata("nfogen", recursive=True),
    excludes=["pkg_resources", "setuptools", "tkinter"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="nfogen", upx=False)
COLLECT(program, analysis.binaries, analysis.datas, name="nfogen", upx=False)
