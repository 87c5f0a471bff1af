"""Releases of OpenTTD."""

from typing import NamedTuple

RELEASE_BIT = 1 << 19
_LAST_SVN_REVISION = 28004


class Version(NamedTuple):
    major: int
    minor: int = 0

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    @property
    def number(self) -> int:
        """What a GRF reads from `openttd_version` in this release."""
        return version_number(self.major, self.minor) | RELEASE_BIT | _LAST_SVN_REVISION


def version_number(major: int, minor: int, revision: int = 0, build: int = RELEASE_BIT) -> int:
    if major >= 12:
        return (major + 16) << 24 | minor << 20
    return major << 28 | minor << 24 | revision << 20 | build


def release_code(version: Version) -> int:
    """The 12 bits of `openttd_version` in which releases differ."""
    return version.number >> 20


def release_number(code: int) -> int:
    return code << 20 | RELEASE_BIT | _LAST_SVN_REVISION


def release_name(code: int) -> str:
    return f"{(code >> 4) - 16}.{code & 15}" if code >= release_code(V12) else f"1.{code >> 4 & 15}.{code & 15}"


RELEASE_CODES = range(release_code(Version(1, 2)), 0x800)  # From the first that reads today's GRFs, into the future.
FIRST = Version(1, 10)  # Road and tram types begin here.
V1_11 = Version(1, 11)
V12 = Version(12)
V13 = Version(13)
V13_1 = Version(13, 1)
V14 = Version(14)
V15 = Version(15)
