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


FIRST = Version(1, 10)  # Road and tram types begin here.
V1_11 = Version(1, 11)
V12 = Version(12)
V13 = Version(13)
V13_1 = Version(13, 1)
V14 = Version(14)
V15 = Version(15)
