"""Everything outside the GRFs' bytes that decides how they load."""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from nfogen.spec.dates import to_days
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS, Target
from nfogen.spec.versions import FIRST, Version, release_code, release_number

ENGLISH = 0x01
RELEASES = tuple(target.version for target in TARGETS.values() if not (target.document or target.is_jgrpp))
ABSENT, LOADED_EARLIER, LOADED_LATER = POSITIONS = range(3)  # The values of `Factor.OTHER_GRF`.
DEFINED, REMOVED = 1, 2  # Of `Factor.LABEL`: what another GRF does to it. 0 is nothing.


class Factor(IntEnum):
    """The kinds of `Input`."""

    SETTING = auto()  # `number` is its number in Action 14.
    PARAMETER = auto()  # A whole parameter, as in the game's configuration file.
    CLIMATE = auto()
    YEAR = auto()
    DRIVING_SIDE = auto()  # 1 is right.
    RELEASE = auto()  # An index into `RELEASES`, in place of the target's.
    OTHER_GRF = auto()  # One that is not loaded, whose ID is `label`.
    OTHER_PARAMETER = auto()  # Parameter `number` of that GRF.
    LABEL = auto()  # Whether something not loaded defines `label`; `number` is the condition for its absence.
    GAME_SETTING = auto()
    FEATURE_BIT = auto()
    GAME_VARIABLE = auto()
    DAY = auto()  # Of the year, from 0.
    YEARS_PLAYED = auto()  # Since the starting year, when a saved game is loaded.
    PARAMETERS_SET = auto()  # How many the game's configuration file lists, even if as 0.
    RELEASE_NUMBER = auto()  # Any release, as its `release_code`.
    MISC_BITS = auto()  # The options that GRFs share, as those that are not loaded here left them.
    LANGUAGE = auto()  # The player's, where a fatal message is in some languages only.
    JGRPP_FEATURE = auto()  # The version of the feature whose name is `label`, where the game is JGRPP.


PLAYER_FACTORS = frozenset((Factor.SETTING, Factor.PARAMETER, Factor.CLIMATE, Factor.YEAR, Factor.DRIVING_SIDE))


class Input(NamedTuple):
    """One thing that can differ between loads of the same GRFs."""

    factor: Factor
    number: int = 0
    grf: int = 0  # A position in the load order.
    label: bytes = b""


CLIMATE, YEAR, DRIVING_SIDE = Input(Factor.CLIMATE), Input(Factor.YEAR), Input(Factor.DRIVING_SIDE)
RELEASE, RELEASE_NUMBER = Input(Factor.RELEASE), Input(Factor.RELEASE_NUMBER)
DAY, YEARS_PLAYED, PARAMETERS_SET = Input(Factor.DAY), Input(Factor.YEARS_PLAYED), Input(Factor.PARAMETERS_SET)
LANGUAGE, MISC_BITS = Input(Factor.LANGUAGE), Input(Factor.MISC_BITS)
USUAL = {CLIMATE: 0, YEAR: 2000, DRIVING_SIDE: 1}


class Scenario(NamedTuple):
    """One set of circumstances for a load. Inputs that `choices` lacks have their defaults."""

    choices: Mapping[Input, int] = {}
    target: Target = TARGETS[DEFAULT_TARGET]
    language: int = ENGLISH

    def choose(self, choices: Mapping[Input, int]) -> "Scenario":
        return self._replace(choices={**self.choices, **choices})

    @property
    def climate(self) -> int:
        return self.choices.get(CLIMATE, USUAL[CLIMATE])

    @property
    def year(self) -> int:
        return self.choices.get(YEAR, USUAL[YEAR])

    @property
    def date(self) -> int:
        return min(to_days(self.year, 1, 1) + self.choices.get(DAY, 0), to_days(self.year, 12, 31))

    @property
    def driving_side(self) -> int:
        return self.choices.get(DRIVING_SIDE, USUAL[DRIVING_SIDE])

    @property
    def version(self) -> Version:
        """The release whose rules hold."""
        if RELEASE_NUMBER in self.choices:
            return max((each for each in RELEASES if release_code(each) <= self.choices[RELEASE_NUMBER]), default=FIRST)
        return RELEASES[self.choices[RELEASE]] if RELEASE in self.choices else self.target.version

    @property
    def version_number(self) -> int:
        """What a GRF reads from `openttd_version`."""
        return release_number(self.choices.get(RELEASE_NUMBER, release_code(self.version)))
