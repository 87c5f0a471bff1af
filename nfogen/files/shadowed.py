"""Files beside a source that a build passed over, because the current folder has others of the same names."""

import filecmp
import os
from contextlib import suppress

from nfogen.files.reader import Reader


def shadowed_files(reader: Reader, source: str, lang_dir: str) -> list[str]:
    """The paths beside the source whose contents differ from what `reader` has read in their place.

    All language files come from one folder. So one that the current folder lacks is passed over too.
    """
    beside = Reader((os.path.dirname(source),))
    names = dict.fromkeys(path for path in reader.paths_read if path != source)
    with suppress(OSError):
        taken, own = reader.find(lang_dir), beside.find(lang_dir)
        if taken != own and any(os.path.dirname(name) == os.path.normpath(taken) for name in names):
            languages = (name for name in beside.names_in(own) if name.lower().endswith(".lng"))
            names |= dict.fromkeys(os.path.join(lang_dir, name) for name in languages)
    here, shadowed = Reader(), dict[str, None]()
    for name in names:
        with suppress(OSError):
            path = beside.find(name)
            if os.path.isfile(path) and not _has_same_bytes(here, name, path):
                shadowed[path] = None
    return list(shadowed)


def _has_same_bytes(here: Reader, name: str, path: str) -> bool:
    try:
        taken = here.find(name)
    except FileNotFoundError:
        return False
    filecmp.clear_cache()  # It goes by dates, and `--watch` asks again.
    return os.path.samefile(taken, path) or filecmp.cmp(taken, path, shallow=False)
