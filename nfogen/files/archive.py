"""A GRF on its own, or inside the `.tar` that the game downloads."""

from io import BytesIO

from nfogen.diagnostics import InputError, Location
from nfogen.files.reader import MAX_BINARY_BYTES, Reader

MAX_MEMBERS = 20_000
_UNPACK = "Unpack the archive, and name the `.grf` file."


def read_grf_bytes(path: str, reader: Reader) -> bytes:
    """The bytes of a `.grf`, or of the only one in a `.tar`. Nothing is unpacked to disk. Raises `InputError`."""
    try:
        data = reader.read_bytes(path)
    except OSError as error:
        raise InputError.at(Location(path), f"cannot read the file: {error.strerror}") from error
    return _only_grf(data, Location(path)) if path.lower().endswith(".tar") else data


def _only_grf(data: bytes, place: Location) -> bytes:
    import tarfile

    found: list[tarfile.TarInfo] = []
    try:
        with tarfile.open(fileobj=BytesIO(data), mode="r:") as archive:
            for count, member in enumerate(archive):
                if count == MAX_MEMBERS:
                    raise InputError.at(place, f"the archive is over the limit of {MAX_MEMBERS:,} files", _UNPACK)
                if member.isreg() and _names_a_grf(member.name):
                    found.append(member)
    except (tarfile.TarError, ValueError, OverflowError, IndexError, RecursionError) as error:
        if not found:  # Otherwise the GRF's own reader says how much of it is there.
            raise InputError.at(place, "the file is not a whole, uncompressed tar archive", _UNPACK) from error
    if not found:
        raise InputError.at(place, "the archive holds no `.grf` file")
    if len(found) > 1:
        names = ", ".join(f"`{member.name}`" for member in found[:8])
        raise InputError.at(place, f"the archive holds {len(found)} GRFs: {names}", _UNPACK)
    if found[0].issparse() or not 0 <= found[0].size <= MAX_BINARY_BYTES:
        raise InputError.at(place, f"`{found[0].name}` is not stored as a plain file", _UNPACK)
    return data[found[0].offset_data : found[0].offset_data + found[0].size]


def _names_a_grf(path: str) -> bool:
    """Whether a member is a GRF. macOS adds a `._` file of attributes beside each real one."""
    name = path.rpartition("/")[2]
    return name.lower().endswith(".grf") and not name.startswith("._")
