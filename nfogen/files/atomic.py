"""Writing that never leaves a file half done."""

import os
import time
from contextlib import suppress

_OPEN_FILES_ARE_LOCKED = os.name == "nt"
_PAUSES = (0.01, 0.04, 0.15)  # A virus scanner or another build lets go within moments.


def write_atomically(path: str, *parts: bytes, mode: int | None = None) -> None:
    """Write beside the target, then rename. After any failure the old file is whole."""
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        with open(path, "wb") as device:  # Renaming would replace a pipe or the null device.
            device.writelines(parts)
        return
    path = os.path.realpath(path)
    scratch = os.path.join(os.path.dirname(path), f".nfogen-{os.urandom(6).hex()}.tmp")
    try:
        with open(scratch, "xb") as file:
            file.writelines(parts)
        if mode is not None and os.name != "nt":  # There it would only make a file that cannot be removed.
            os.chmod(scratch, mode)
        move_into_place(scratch, path)
    except BaseException:
        with suppress(OSError):
            os.remove(scratch)
        raise


def move_into_place(scratch: str, path: str) -> None:
    """Rename a finished file to its target.

    Windows renames nothing over an open file, and the game keeps its GRFs open. Such a file is written over instead.
    """
    if not (_OPEN_FILES_ARE_LOCKED and os.path.isfile(path)):
        os.replace(scratch, path)
        return
    for seconds in _PAUSES:
        with suppress(PermissionError):
            os.replace(scratch, path)
            return
        time.sleep(seconds)
    with open(scratch, "rb") as finished, open(path, "rb") as target:
        new, old = finished.read(), target.read()
    os.remove(scratch)
    try:
        _write_over(path, new)
    except BaseException:
        _write_over(path, old)
        raise


def _write_over(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:  # It keeps its room on the disk, so the old bytes always fit again.
        file.write(data)
        file.truncate()
