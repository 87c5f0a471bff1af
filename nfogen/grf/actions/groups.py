"""Action 2: sprite groups and switches. A result is a group's ID, or a value with `CALLBACK_RESULT` set."""

from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from construct import Const, Construct, If, PrefixedArray, Rebuild, this

from nfogen.grf.fields import Byte, Counted, Dword, RecordLayout, Word, Words
from nfogen.spec.operations import VARIABLES_WITH_ARGUMENT, SwitchOp

ADD_DIVIDE, ADD_MODULO = 0x40, 0x80
SWITCH_WIDTHS = {0x81: 1, 0x82: 1, 0x85: 2, 0x86: 2, 0x89: 4, 0x8A: 4}  # The even kinds read the parent.
RANDOM_KINDS = (0x80, 0x83, 0x84)
_SHIFT, _MORE = 0x1F, 0x20
_OPERATOR = attrgetter("operator")
RESULT_SIZE = 2
_LINK_HEAD = 3  # Bytes. They include `bits`, and no link is shorter.


class SetGroup(NamedTuple):
    feature: int
    id: int
    loaded: tuple[int, ...]
    loading: tuple[int, ...]


class Term(NamedTuple):
    """One read of a variable in a switch's expression.

    `operator` joins it to the value so far; the first term's is ADD.
    """

    operator: int
    variable: int
    argument: int | None
    shift: int
    mask: int
    adjust: int = 0
    add: int | None = None
    divisor: int | None = None


class Range(NamedTuple):
    result: int
    low: int
    high: int


class Switch(NamedTuple):
    """An Action 2 that computes a value, and chooses a result by it. Without ranges it returns the computed value."""

    feature: int
    id: int
    kind: int
    terms: tuple[Term, ...]
    ranges: tuple[Range, ...]
    default: int

    def result_at(self, from_end: int) -> int | None:
        """The branch whose result starts this many bytes before the end of the record. The default is the last."""
        later, rest = divmod(from_end - RESULT_SIZE, RESULT_SIZE + 2 * SWITCH_WIDTHS[self.kind])
        return len(self.ranges) - later if not rest and 0 <= later <= len(self.ranges) else None

    def term_at(self, from_end: int, size: int) -> int | None:
        """The term whose mask and adjustment hold some bytes, which start this many before the end of the record."""
        width = SWITCH_WIDTHS[self.kind]
        end = RESULT_SIZE + len(self.ranges) * (RESULT_SIZE + 2 * width) + 1  # The 1 is the count of ranges.
        for number, term in reversed(list(enumerate(self.terms))):
            start = end + (3 * width if term.adjust else width)
            if end + size <= from_end <= start:
                return number
            end = start + _LINK_HEAD + (term.argument is not None)
        return None


class RandomSwitch(NamedTuple):
    feature: int
    id: int
    kind: int
    distance: int | None  # Along the consist, for kind 84.
    triggers: int
    first_bit: int
    results: tuple[int, ...]


class _Link(NamedTuple):
    variable: int
    argument: int | None
    bits: int
    mask: int
    add: int | None
    divisor: int | None
    next_operator: int | None


class _Terms(Construct):  # type: ignore[misc]
    """The field for a switch's terms, each of which says whether another follows.

    Like `RecordLayout`, it calls construct's internals for speed; see `grf/fields.py`.
    """

    def __init__(self, value: Any) -> None:
        super().__init__()
        self.link = RecordLayout(
            _Link,
            "variable" / Byte,
            "argument" / If(lambda link: link.variable in VARIABLES_WITH_ARGUMENT, Byte),
            "bits" / Byte,
            "mask" / value,
            "add" / If(this.bits >= ADD_DIVIDE, value),
            "divisor" / If(this.bits >= ADD_DIVIDE, value),
            "next_operator" / If(this.bits & _MORE, Byte),
        )
        self.build_link = lru_cache(maxsize=4096)(self._build_link)  # A set repeats few links very often.
        self._link_sizes: dict[bytes, int] = {}  # By a link's first bytes, which decide what fields it has.
        self._parse_link = lru_cache(maxsize=4096)(self.link.parse)

    def _read_link(self, stream: Any, context: Any, path: str) -> Any:
        start = stream.tell()
        head = stream.read(_LINK_HEAD)
        if head in self._link_sizes:
            return self._parse_link(head + stream.read(self._link_sizes[head] - len(head)))
        stream.seek(start)
        link = self.link._parse(stream, context, path)
        self._link_sizes[head] = stream.tell() - start
        return link

    def _parse(self, stream: Any, context: Any, path: str) -> tuple[Term, ...]:
        terms = []
        operator: int | None = SwitchOp.ADD
        while operator is not None:
            link = self._read_link(stream, context, path)
            shift, adjust = link.bits & _SHIFT, link.bits & (ADD_DIVIDE | ADD_MODULO)
            terms.append(Term(operator, link.variable, link.argument, shift, link.mask, adjust, link.add, link.divisor))
            operator = link.next_operator
        return tuple(terms)

    def _build(self, terms: tuple[Term, ...], stream: Any, context: Any, path: str) -> tuple[Term, ...]:
        stream.writelines(map(self.build_link, terms, [*map(_OPERATOR, terms[1:]), None]))
        return terms

    def _build_link(self, term: Term, next_operator: int | None) -> Any:
        bits = term.shift | term.adjust | (0 if next_operator is None else _MORE)
        return self.link.build(
            _Link(term.variable, term.argument, bits, term.mask, term.add, term.divisor, next_operator)
        )


_HEAD = (Const(b"\x02"), "feature" / Byte, "id" / Byte)
SET_GROUP = RecordLayout(
    SetGroup,
    *_HEAD,
    "loaded_count" / Rebuild(Byte, lambda group: len(group["loaded"])),
    "loading_count" / Rebuild(Byte, lambda group: len(group["loading"])),
    "loaded" / Words("loaded_count"),
    "loading" / Words("loading_count"),
)
SWITCHES = {
    width: RecordLayout(
        Switch,
        *_HEAD,
        "kind" / Byte,
        "terms" / _Terms(value),
        "ranges" / Counted(Range, "result" / Word, "low" / value, "high" / value),
        "default" / Word,
    )
    for width, value in ((1, Byte), (2, Word), (4, Dword))
}
RANDOM_SWITCH = RecordLayout(
    RandomSwitch,
    *_HEAD,
    "kind" / Byte,
    "distance" / If(this.kind == 0x84, Byte),
    "triggers" / Byte,
    "first_bit" / Byte,
    "results" / PrefixedArray(Byte, Word),
)
