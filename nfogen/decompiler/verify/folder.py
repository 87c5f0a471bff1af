"""The files on disk that would make a decoded project build something other than what was verified in memory."""

import os
from collections.abc import Iterator, Mapping

from nfogen.compiler.languages import translations
from nfogen.compiler.options import Options
from nfogen.decompiler.emit.project import MAIN
from nfogen.files.reader import Reader

_OPTIONS = Options()


def stray_files(files: Mapping[str, bytes], folder: str) -> list[str]:
    """The paths in the output folder that the compiler would read, though they are no part of the project.

    It reads every language file, and the custom tags, without the source naming them.
    """
    languages = os.path.join(folder, _OPTIONS.lang_dir)
    found = [*translations(Reader(), os.path.join(languages, _OPTIONS.default_lang))]
    found += (os.path.join(folder, name) for name in Reader().names_in(folder) if name.lower() == _OPTIONS.custom_tags)
    own = [os.path.join(folder, *name.split("/")) for name in files if name.startswith(f"{_OPTIONS.lang_dir}/")]
    return [path for path in found if not any(_is_same_name(path, each) for each in own)]


def shadowing_files(files: Mapping[str, bytes], folder: str) -> list[str]:
    """The paths in the current folder that the compiler would take in place of the project's, if it were run here."""
    if os.path.realpath(folder) == os.path.realpath(os.curdir):
        return []
    return [path for name in (*files, _OPTIONS.custom_tags) if name != MAIN for path in _existing(name)]


def _existing(path: str) -> Iterator[str]:
    """The path that the compiler would find for this one, in whatever letter case."""
    try:
        yield Reader().find(path)
    except FileNotFoundError:
        return
    except OSError:  # Several differ only in letter case, which stops the compiler.
        yield path


def _is_same_name(found: str, own: str) -> bool:
    """Whether writing `own` replaces `found`. On Windows and macOS, letter case does not tell them apart."""
    if found.lower() != own.lower() or not os.path.lexists(own):
        return False
    names = os.listdir(os.path.dirname(found))
    return os.path.basename(found) == os.path.basename(own) or os.path.basename(own) not in names
