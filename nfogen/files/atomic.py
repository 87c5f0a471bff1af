"""Writing that never leaves a file half done."""

import os
from contextlib import suppress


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
        if mode is not None:
            os.chmod(scratch, mode)
        os.replace(scratch, path)
    except BaseException:
        with suppress(OSError):
            os.remove(scratch)
        raise
