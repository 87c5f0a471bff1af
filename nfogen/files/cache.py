"""A store of results, keyed on content. It may lose entries, but never returns a wrong one."""

import os
import re
import time
from contextlib import suppress
from hashlib import sha256

from nfogen.files.atomic import write_atomically

MAX_CACHE_BYTES = 1 << 30
_HOUR = 3600
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}\.nfogen")


def user_cache_folder() -> str:
    if folder := os.environ.get("NFOGEN_CACHE_DIR"):
        return folder
    from platformdirs import user_cache_dir

    return user_cache_dir("nfogen", appauthor=False)


def content_key(*parts: bytes) -> bytes:
    digest = sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.digest()


class Cache:
    """Keeps results in a folder. One that cannot be read or written is an empty cache, not an error."""

    def __init__(self, folder: str, limit: int = MAX_CACHE_BYTES) -> None:
        self._folder = folder
        self._limit = limit
        self._grown = False

    def get(self, key: bytes) -> bytes | None:
        path = self._path(key)
        try:
            with open(path, "rb", buffering=0) as file:
                checksum, value = file.read(len(key)), file.readall()
                age = time.time() - os.fstat(file.fileno()).st_mtime
        except OSError:
            return None
        if age > _HOUR:
            with suppress(OSError):
                os.utime(path)  # The date only decides what `trim` drops first.
        return value if checksum == content_key(key, value) else None

    def put(self, key: bytes, value: bytes) -> None:
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            write_atomically(self._path(key), content_key(key, value), value)
            self._grown = True

    def trim(self) -> None:
        """Drop the entries used longest ago until the rest fit the limit. Other files are left alone."""
        if not self._grown:
            return
        with suppress(OSError), os.scandir(self._folder) as listing:
            entries = [(entry.stat(), entry.path) for entry in listing if _ENTRY_NAME.fullmatch(entry.name)]
            excess = sum(status.st_size for status, _ in entries) - self._limit
            for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime_ns):
                if excess <= 0:
                    break
                os.remove(path)
                excess -= status.st_size

    def _path(self, key: bytes) -> str:
        return os.path.join(self._folder, key.hex() + ".nfogen")
