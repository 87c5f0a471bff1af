"""The state of one build, shared by the passes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nfogen.compiler.expressions.overflow import OverflowCheck
from nfogen.compiler.expressions.resolve import Resolver, ValueChecks
from nfogen.compiler.expressions.symbols import Symbols
from nfogen.compiler.expressions.values import Block, Number
from nfogen.compiler.languages import Languages
from nfogen.compiler.options import Options
from nfogen.compiler.output import Group, Output, Payload, Section, Verbatim
from nfogen.compiler.sprites import SpriteList, Templates
from nfogen.compiler.strings import StringIds
from nfogen.compiler.target import TargetCheck
from nfogen.compiler.tracktypes import TypeSlots
from nfogen.diagnostics import Problems
from nfogen.files.reader import Reader
from nfogen.grf.actions.properties import Stored
from nfogen.grf.content import Sound
from nfogen.spec.palettes import ANY
from nfogen.spec.rows import Feature, Property
from nfogen.spec.targets import TARGETS
from nfogen.syntax import ast

# Statements are lowered in two rounds. The first resolves their names, which shows what is used, and
# returns a plan; the second runs the plans, which add to the output.
Plan = Callable[[], None]


class Item(NamedTuple):
    """The feature and ID that an `item` statement resolves to."""

    feature: Feature
    id: int
    size: int = 0  # A key of the feature's `sizes`.

    @property
    def ids(self) -> int:
        """How many IDs it takes, from `id` on."""
        return self.feature.sizes.get(self.size, 1)


class SetRun(NamedTuple):
    """Sprite sets of one size that share an Action 1."""

    section: Section
    first: int
    size: int


class Context:
    """What the passes of one build share."""

    def __init__(self, problems: Problems, options: Options, languages: Languages, reader: Reader) -> None:
        self.problems = problems
        self.options = options
        self.languages = languages
        self.reader = reader
        self.out = Output()
        self.symbols = Symbols()
        self.target = TargetCheck(TARGETS[options.target], problems)
        newer_codes = languages.codes_after(self.target.rules.version)
        checks = ValueChecks(OverflowCheck(problems.warn), self.target.value_of, newer_codes, problems.warn)
        self.resolver = Resolver(self.symbols, checks)
        self.templates = Templates(self.resolver)
        self.strings = StringIds(languages, self.out.claims.strings)
        self.type_slots = TypeSlots(self.target.rules, problems)

        # Filled by `declare`; the keys are the offsets of statements.
        self.items: dict[int, Item] = {}
        self.named_items: set[tuple[int, str]] = set()  # Each name with its feature.
        self.tile_layouts: dict[str, ast.TileLayout] = {}
        self.sprite_lists: dict[int, SpriteList] = {}
        self.named_sprite_lists: dict[str, SpriteList] = {}
        self.raw_steps: dict[int, list[Verbatim | Payload]] = {}
        self.sound_files: dict[Sound, str] = {}
        self.town_names: Callable[[ast.TownNamesBlock], Plan]  # Prepares a block; there if the set has any.
        self.base_sprites: dict[int, int] = {}  # By `base_graphics` block: the sprite at which it says that it starts.
        self.header = Section()
        self.has_header = False
        self.has_32bpp = False
        self.palette = ANY  # Known once the sheets are read.

        self.started_items: set[tuple[int, int]] = set()  # By feature and ID: those that have had their first property.
        self.converted_numbers: dict[object, list[tuple[Property, Sequence[Number | Stored]]]] = {}
        self.groups: dict[tuple[Block, int], Group] = {}  # By block and feature.
        self.listed_layouts: dict[int, object] = {}  # By an item's ID: those that others can share.
        self.set_numbers: dict[tuple[SpriteList, int], int] = {}
        self.set_runs: dict[int, SetRun] = {}  # The latest of each feature.
