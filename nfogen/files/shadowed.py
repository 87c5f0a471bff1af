"""Files beside a source that a build passed over, because it found others of the same names first."""

import filecmp
import os
from contextlib import suppress

from nfogen.files.reader import Reader


def shadowed_files(reader: Reader, source: str, lang_dir: str) -> list[str]:
    """The paths beside the source whose contents differ from what `reader` has read from its first folder.

    All language files come from one folder. So one that the first folder lacks is passed over too.
    """
    first, own = reader.folders[0], os.path.dirname(source)
    taken, beside = Reader((first,)), Reader((own,))
    paths = [path for path in reader.paths_read if path != source and _folder_of(path, first, own) == first]
    names = dict.fromkeys(path.removeprefix(os.path.join(first, "")) for path in paths)
    with suppress(OSError):
        if os.path.normpath(taken.find(lang_dir)) in map(os.path.dirname, paths):
            languages = (name for name in beside.names_in(beside.find(lang_dir)) if name.lower().endswith(".lng"))
            names |= dict.fromkeys(os.path.join(lang_dir, name) for name in languages)
    shadowed = dict[str, None]()
    for name in names:
        with suppress(OSError):
            path = beside.find(name)
            if os.path.isfile(path) and not _has_same_bytes(taken, name, path):
                shadowed[path] = None
    return list(shadowed)


def _folder_of(path: str, *folders: str) -> str | None:
    """The folder that a path was found in: the longest that it starts with."""
    return max((each for each in folders if path.startswith(os.path.join(each, ""))), key=len, default=None)


def _has_same_bytes(reader: Reader, name: str, path: str) -> bool:
    try:
        taken = reader.find(name)
    except FileNotFoundError:
        return False
    filecmp.clear_cache()  # It goes by dates, and `--watch` asks again.
    return os.path.samefile(taken, path) or filecmp.cmp(taken, path, shallow=False)
