"""One file under lint, and the way from its records back to its source."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

from nfogen.chains.nodes import SpriteSet
from nfogen.diagnostics import Diagnostic, Location, Source
from nfogen.grf.actions.control import Assign, Skip
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Message
from nfogen.grf.content import Content
from nfogen.grf.places import Part, Place
from nfogen.linter.context.memo import Memo
from nfogen.linter.finding import Span, Spot
from nfogen.loader.game import GivenValue
from nfogen.loader.header import Setting
from nfogen.loader.program import Program
from nfogen.loader.strings import plain
from nfogen.spec.targets import Target

if TYPE_CHECKING:
    from nfogen.compiler.build import Build
    from nfogen.linter.context.written import WrittenSource
    from nfogen.syntax.ast import Field

A = TypeVar("A")
_PATCH = b"\x06"


class Readable(Protocol):
    """A GRF's entries. `build` is there for NML, and `diagnostics` are the warnings from making the entries."""

    @property
    def contents(self) -> Sequence[Content]: ...
    @property
    def locate(self) -> Callable[[int, Part | None], Location]: ...
    @property
    def diagnostics(self) -> Sequence[Diagnostic]: ...
    @property
    def build(self) -> "Build | None": ...
    def location_of(self, place: Place) -> Location: ...


class LintedFile:
    """What `check_file` looks at. `index` is its position in the load order."""

    def __init__(self, readable: Readable, program: Program, target: Target) -> None:
        self.input, self.program, self.target = readable, program, target
        self.build, self.index = readable.build, program.index
        self.memo = Memo()

    @cached_property
    def written(self) -> "WrittenSource | None":
        if self.build is None:
            return None
        from nfogen.linter.context.written import WrittenSource

        return WrittenSource(self.build)

    @property
    def language_files(self) -> list[Source]:
        languages = (self.build.languages.default, *self.build.languages.files.values()) if self.build else ()
        return list(dict.fromkeys(each.source for each in languages if each))

    @property
    def text_files(self) -> list[Source]:
        """The source, what it includes, and the language files, each as it was written."""
        return [*self.build.source.written_files(), *self.language_files] if self.build else []

    def actions(self, number: int, kind: type[A]) -> Iterator[tuple[int, A]]:
        """The records of one action with their entries, whether or not they run."""
        for entry, data in self.program.records.items():
            if data[0] == number and isinstance(action := self.program.parsed[data], kind):
                yield entry, action

    def is_patched(self, entry: int) -> bool:
        return self.program.records.get(entry - 1, b"")[:1] == _PATCH

    @cached_property
    def properties(self) -> list[tuple[int, Properties]]:
        return list(self.actions(0x00, Properties))

    def ever_gives(self, feature: int, property_number: int, item: int) -> bool:
        """Whether any record, run or not, gives a property to an item."""
        return (feature, property_number, item) in self._given

    @cached_property
    def _given(self) -> set[tuple[int, int, int]]:
        return {
            (action.feature, each.number, item)
            for _, action in self.properties
            for each in action.properties
            for item in range(action.first, action.first + action.ids)
        }

    @cached_property
    def stopping_entries(self) -> list[int]:
        """The messages, and the skips that end the file."""
        skips = (entry for number in (0x07, 0x09) for entry, skip in self.actions(number, Skip) if not skip.target)
        return [*(entry for entry, _ in self.actions(0x0B, Message)), *skips]

    @cached_property
    def assigned_parameters(self) -> set[int]:
        return {action.target for _, action in self.actions(0x0D, Assign)}

    def is_computed(self, value: GivenValue) -> bool:
        """Whether a property differs from what its record holds before it is patched."""
        data = self.program.records[value.place.entry]
        action = self.program.parsed[data]
        return isinstance(action, Properties) and value not in self.program.values(value.place.entry, data, action)

    def written_as(self, value: GivenValue) -> "Field | None":
        span = self.span(value.place)
        found = self.written and span and self.written.properties.get(span.at)
        return found.field if found else None

    def span(self, place: Place) -> Span | None:
        if self.build is None or place.entry >= len(self.build.origins):
            return None
        origin = self.build.origins[place.entry]
        if origin.block is not None and self.written:
            return self.written.sprite_span(origin.at, origin.block, origin.number)
        at = origin.parts.get(place.part, origin.at) if origin.parts and place.part else origin.at
        return Span(self.build.source, at)

    def header_field(self, name: str) -> Span | None:
        """A line of a source's `grf` block."""
        return self.written.header_fields.get(name) if self.written else None

    def named_setting(self, setting: Setting) -> tuple[str, Spot]:
        """A setting as a message calls it, and its place."""
        if self.written and setting.number < len(self.written.settings):
            name = self.written.settings[setting.number]
            return f"`{name.name}`", self.written.span(name.at)
        return f'"{plain(setting.name)}"' if setting.name else str(setting.number), setting.place

    def item_of(self, place: Place) -> Spot:
        """The `item` block around a record, or for a GRF the record."""
        span = self.span(Place(place.grf, place.entry))
        item = self.written and span and self.written.item_around(span.at)
        return Span(span.source, item.at) if span and item else Place(place.grf, place.entry)

    def spot_of(self, sprites: SpriteSet) -> Spot:
        """The `spriteset` block, or for a GRF the set's first sprite."""
        feature = self.program.records[sprites.place.entry][1]
        return self._set_blocks.get((feature, sprites.number)) or Place(
            self.index, sprites.first - (not sprites.sprites)
        )

    @cached_property
    def _set_blocks(self) -> dict[tuple[int, int], Span]:
        """Each set's block. Sets of one size share their Action 1, so only its group leads back to the block."""
        if self.build is None:
            return {}
        starts = {block.at for block in self.build.symbols.blocks.values()}
        found: dict[tuple[int, int], Span] = {}
        for entry, data in self.program.records.items():
            if data[0] == 0x02 and data[3:4] == b"\x01" and (at := self.build.origins[entry].at) in starts:
                group = self.program.parsed[data]
                if isinstance(group, SetGroup):
                    found.setdefault((group.feature, group.loaded[0]), Span(self.build.source, at))
        return found


def labels_in(value: GivenValue) -> tuple[bytes, ...]:
    items = value.stored if isinstance(value.stored, tuple) else (value.stored,)
    return tuple(each for each in items if isinstance(each, bytes))
