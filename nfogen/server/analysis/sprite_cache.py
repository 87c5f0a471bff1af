"""Keeps encoded sprites in memory, since the server writes no file."""

from threading import Lock

from nfogen.files.cache import Cache

MAX_KEPT_BYTES = 256 << 20


class MemoryCache(Cache):
    """Reads what builds have left in a folder, and keeps what is new to itself."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._kept: dict[bytes, bytes] = {}  # Used longest ago first.
        self._lock = Lock()

    def get(self, key: bytes) -> bytes | None:
        value = self._kept.get(key) or super().get(key)
        if value is not None:
            self.put(key, value)
        return value

    def put(self, key: bytes, value: bytes) -> None:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = value

    def trim(self) -> None:
        excess = sum(map(len, self._kept.values())) - MAX_KEPT_BYTES
        while excess > 0:
            excess -= len(self._kept.pop(next(iter(self._kept))))
