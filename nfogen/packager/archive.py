"""Names and writes the `.tar`."""

import re
import tarfile
import unicodedata
from collections.abc import Mapping
from io import BytesIO

from nfogen.loader.header import Header
from nfogen.loader.strings import plain

_MAX_NAME = 40  # A folder and a file then fit the 100 bytes of a plain tar header.


def file_stem(name: str, header: Header) -> str:
    """A name that is a file name on every system. If nothing of it is left, the GRF ID stands in."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[A-Za-z0-9_.]+", letters))[:_MAX_NAME].strip("._-")
    return stem if re.search("[A-Za-z]", stem) else header.grf_id.hex().upper()


def folder_name(header: Header) -> str:
    """The game knows a file by its path inside its archive, so each set and each release needs its own folder."""
    return f"{file_stem(plain(header.name), header)}-v{header.version}"


def write_archive(folder: str, files: Mapping[str, bytes]) -> bytes:
    """The files in one folder. Dates and owners are left at 0, so the same files give the same bytes."""
    data = BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(f"{folder}/{name}")
            member.size = len(files[name])
            archive.addfile(member, BytesIO(files[name]))
    return data.getvalue()
