"""Finds the sources in a folder, and the macros that other files may define for them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy

from nfogen.diagnostics import InputError
from nfogen.files.reader import Reader
from nfogen.projectfile.build import NoProject, find_build_table
from nfogen.syntax.preprocess.places import File

ENDINGS = (".nml", ".pnml")
_DIRECTIVE = re.compile(r'(?m)^[ \t]*#[ \t]*(?:define\b.*|include[ \t]*["<]([^">\n]+))')


def sources_in(folder: str) -> Iterator[str]:
    """The sources at or below a folder. Hidden folders, such as `.git`, are left out."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from (
            os.path.normpath(os.path.join(parent, each)) for each in sorted(names) if each.lower().endswith(ENDINGS)
        )


def directives_around(paths: Iterable[str], reader: Reader) -> list[str]:
    """Every `#define` in some files, in their projects' sources, and in all that those include, under any condition."""
    waiting, folders = list(paths), [""]
    found: list[str] = []
    for folder in dict.fromkeys(map(os.path.dirname, waiting)):
        with suppress(NoProject, InputError):  # `fmt` does not check `[build]`.
            build = find_build_table(folder, reader=reader)
            waiting.append(build.source)
            folders += build.options.include_dirs
            found += (f"#define {name} {body}" for name, body in build.options.defines.items())
    seen = set()
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        reader = copy(reader)
        reader.folders = (os.path.dirname(path), *folders)
        with suppress(InputError):
            for directive in _DIRECTIVE.finditer(File(path, reader.read_text(path)).text):
                found.append(directive[0])
                with suppress(OSError, ValueError):
                    waiting += [reader.find(directive[1])] if directive[1] else []
    return found
