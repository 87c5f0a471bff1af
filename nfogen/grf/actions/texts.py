"""Actions 4, 8, B, C and 14: strings, messages and what a GRF says about itself."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from construct import (
    Check,
    Computed,
    Const,
    ExprAdapter,
    GreedyBytes,
    GreedyRange,
    If,
    IfThenElse,
    LazyBound,
    OneOf,
    Prefixed,
    Rebuild,
    len_,
    this,
)

from nfogen.grf.fields import Byte, ExtendedByte, Id, LastText, RecordLayout, Text, Word
from nfogen.spec.features import WIDE_ID_FEATURES
from nfogen.spec.operations import CUSTOM_MESSAGE

FORMAT_VERSION = 8
BRANCH, BINARY, TEXT = b"CBT"
_GENERIC = 0x80
_MAX_NODE_DEPTH = 32


class Strings(NamedTuple):
    """Action 4, which gives texts in one language.

    `generic` strings have IDs of their own; the others name the items with those IDs.
    """

    feature: int
    language: int
    generic: bool
    first: int
    texts: tuple[bytes, ...]


class Identity(NamedTuple):
    version: int
    grf_id: bytes
    name: bytes
    description: bytes | None  # None if the record ends after the name.


class Message(NamedTuple):
    """Action B, a message for the player.

    `details` is the data string and its zero, then up to two parameter numbers; all of it is optional.
    """

    severity: int
    language: int
    message: int
    text: bytes | None
    details: bytes


class Comment(NamedTuple):
    text: bytes


class Chunk(NamedTuple):
    """A node of Action 14. A BRANCH has `children`, a TEXT has `language` and `text`, and a BINARY has `data`."""

    kind: int
    id: bytes
    children: "tuple[Chunk, ...] | None" = None
    language: int | None = None
    text: bytes | None = None
    data: bytes | None = None


class Information(NamedTuple):
    nodes: tuple[Chunk, ...]


def has_wide_ids(action: Any) -> bool:
    return action.feature in WIDE_ID_FEATURES


def _is_shallow(context: Any) -> bool:
    for _ in range(_MAX_NODE_DEPTH):
        if "_" not in context:
            return True
        context = context._
    return False


def _split(data: bytes) -> tuple[bytes, ...]:
    """The strings in the rest of a record. One that would start at its end is absent, not empty."""
    return tuple(data.removesuffix(b"\0").split(b"\0")) if data else ()


def _joined(texts: Iterable[bytes], context: Any) -> bytes:
    return b"".join(text + b"\0" for text in texts)


_OPTIONAL_TEXT = ExprAdapter(
    GreedyBytes,
    lambda data, _: next(iter(_split(data)), None),
    lambda text, _: b"" if text is None else text + b"\0",
)
STRINGS = RecordLayout(
    Strings,
    Const(b"\x04"),
    "feature" / Byte,
    "bits" / Rebuild(Byte, this.language | this.generic * _GENERIC),
    "language" / Computed(this.bits & ~_GENERIC),
    "generic" / Computed(this.bits >= _GENERIC),
    "count" / Rebuild(Byte, len_(this.texts)),
    "first" / IfThenElse(this.generic, Word, IfThenElse(has_wide_ids, ExtendedByte, Byte)),
    "texts" / ExprAdapter(GreedyBytes, lambda data, context: _split(data)[: context["count"]], _joined),
)
IDENTITY = RecordLayout(
    Identity, Const(b"\x08"), "version" / Byte, "grf_id" / Id, "name" / LastText, "description" / _OPTIONAL_TEXT
)
MESSAGE = RecordLayout(
    Message,
    Const(b"\x0b"),
    "severity" / Byte,
    "language" / Byte,
    "message" / Byte,
    "text" / If(this.message == CUSTOM_MESSAGE, LastText),
    "details" / GreedyBytes,
)
COMMENT = RecordLayout(Comment, Const(b"\x0c"), "text" / GreedyBytes)

_NODE: Any = RecordLayout(
    Chunk,
    Check(_is_shallow),
    "kind" / OneOf(Byte, (BRANCH, BINARY, TEXT)),
    "id" / Id,
    "children" / If(this.kind == BRANCH, LazyBound(lambda: GreedyRange(_NODE))),
    If(this.kind == BRANCH, Const(b"\0")),
    "language" / If(this.kind == TEXT, Byte),
    "text" / If(this.kind == TEXT, Text),
    "data" / If(this.kind == BINARY, Prefixed(Word, GreedyBytes)),
)
INFORMATION = RecordLayout(Information, Const(b"\x14"), "nodes" / GreedyRange(_NODE), Const(b"\0"))
