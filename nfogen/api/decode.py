"""`decode`: a GRF as files that can be read, edited and compiled."""

import os
from collections.abc import Callable
from contextlib import suppress

from nfogen.diagnostics import InputError
from nfogen.files.archive import read_grf_bytes
from nfogen.files.reader import Reader
from nfogen.nfo.decoded import Decoded as Decoded

_SOURCE = "main.nml"


def _as_nml(data: bytes, name: str, verify: bool) -> Decoded:
    from nfogen.decompiler.decode import decode_nml
    from nfogen.formatter.text import format_text

    decoded = decode_nml(data, name, verify)
    with suppress(InputError):  # A source past the formatter's limits keeps the decompiler's own layout.
        formatted = format_text(decoded.files[_SOURCE].decode()).encode()
        return decoded._replace(files={**decoded.files, _SOURCE: formatted})
    return decoded


def _as_nfo(data: bytes, name: str, verify: bool) -> Decoded:
    from nfogen.nfo.decode import decode_nfo

    return decode_nfo(data, name, verify)


# Each takes a GRF's bytes, its name for messages, and whether to rebuild and compare. Each loads only when used.
FORMATS: dict[str, Callable[[bytes, str, bool], Decoded]] = {"nml": _as_nml, "nfo": _as_nfo}
DEFAULT_FORMAT = "nml"


def decode(path: str | os.PathLike[str], *, format: str = DEFAULT_FORMAT, verify: bool = True) -> Decoded:
    """Decode a `.grf`, or a `.tar` that holds one, and write nothing.

    As NFO, a damaged file gives what could be read, with an error among the diagnostics. Raises `InputError` if
    nothing can be read, and for NML if the file is damaged or no source rebuilds it.
    """
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    name = os.fspath(path)
    return FORMATS[format](read_grf_bytes(name, Reader()), name, verify)
