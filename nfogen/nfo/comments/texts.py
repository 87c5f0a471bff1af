"""Comments for Actions 4, 8, B, C and 14: strings, messages and what a GRF says about itself."""

from nfogen.diagnostics.words import counted
from nfogen.grf.actions.extensions import EXTENSION_CHUNKS, is_extension
from nfogen.grf.actions.texts import (
    BINARY,
    BRANCH,
    Chunk,
    Comment,
    Identity,
    Information,
    Message,
    Strings,
    has_wide_ids,
)
from nfogen.grf.actions.townnames import TownNames
from nfogen.nfo.comments.lines import RecordLines, feature_name, language_name, quoted_if_coded, quoted_text
from nfogen.spec.describe import quoted
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import BUILT_IN_MESSAGES, MESSAGE_SEVERITIES
from nfogen.spec.palettes import PALETTE_NAMES

_NODE_HEAD_SIZE = 5
_EARLY = 0x80
_NODE_NAMES = {
    b"INFO": "grf",
    b"NAME": "name",
    b"DESC": "desc",
    b"URL_": "url",
    b"VRSN": "version",
    b"MINV": "min_compatible_version",
    b"NPAR": "parameters",
    b"PALS": "palette",
    b"BLTR": "blitter",
    b"PARA": "settings",
    b"TYPE": "type",
    b"LIMI": "limits",
    b"MASK": "stored in",
    b"DFLT": "def_value",
    b"VALU": "names",
    b"FTST": "feature test",
    b"A0PM": "property mapping",
    b"A2VM": "variable mapping",
    b"FIDM": "feature mapping",
    b"A5TM": "sprite type mapping",
}
_EXTENSION_FIELDS = {
    b"NAME": "name",
    b"MINV": "lowest version",
    b"MAXV": "highest version",
    b"SETP": "sets this bit of variable 0x9D",
    b"SETT": "sets this bit of variable 0x8D",
    b"SVAL": "variable 0x91 then equals",
    b"FEAT": "feature",
    b"PROP": "property",
    b"FTID": "feature",
    b"TYPE": "type of Action 5",
    b"FLBK": "fallback mode",
}
_NUMBERED_CHILDREN = {b"PARA": "setting", b"VALU": "value"}
_CHOICES = {
    b"PALS": {letter.encode(): name for letter, name in PALETTE_NAMES.items()} | {b"A": "any"},
    b"BLTR": {b"8": "8bpp", b"3": "32bpp"},
    b"TYPE": {b"\0": "int", b"\1": "bool"},
}


def strings(action: Strings, lines: RecordLines) -> str:
    lines.take(6 if action.generic else lines.after_extended(4) if has_wide_ids(action) else 5)
    for number, text in enumerate(action.texts, action.first):
        name = f"0x{number:04X}" if action.generic else f"name of item {number}"
        lines.take_text(0, len(text) + 1, f"{name} {quoted_if_coded(text)}".rstrip())
    return f"strings in {language_name(action.language)}, {feature_name(action.feature)}"


def identity(action: Identity, lines: RecordLines) -> str:
    lines.take_text(2, len(action.grf_id), f"GRF version {action.version}, grfid: {quoted(action.grf_id)}")
    for name, text in (("name", action.name), ("desc", action.description or b"")):
        lines.take_text(0, len(text) + 1, f"{name}: {quoted_text(text)}")
    return "the grf block"


def message(action: Message, lines: RecordLines) -> str:
    lines.take(4)
    if action.text is not None:
        lines.take_text(0, len(action.text) + 1, f"message: {quoted_text(action.text)}")
    extra, end, parameters = action.details.partition(b"\0")
    lines.take_text(0, len(extra + end), f"extra text: {quoted_text(extra)}")
    lines.take(min(len(parameters), 2), "shows " + " and ".join(f"param[{number}]" for number in parameters[:2]))
    severity = dict(enumerate(MESSAGE_SEVERITIES)).get(action.severity & ~_EARLY, "an unknown severity")
    name = dict(enumerate(BUILT_IN_MESSAGES)).get(action.message, "..." if action.text is not None else "unknown")
    early = ", also while initialising" if action.severity & _EARLY else ""
    return f"error({severity}, {name}), in {language_name(action.language)}{early}"


def comment(action: Comment, lines: RecordLines) -> str:
    lines.take_text(1, len(action.text))
    return "a comment"


def information(action: Information, lines: RecordLines) -> str:
    lines.take(1)
    _nodes(action.nodes, b"", lines)
    lines.take(1)
    is_for_jgrpp = bool(action.nodes) and all(map(is_extension, action.nodes))
    return "feature tests and mappings for JGRPP" if is_for_jgrpp else "the set's description and settings"


def _nodes(nodes: tuple[Chunk, ...], parent: bytes, lines: RecordLines) -> None:
    for node in nodes:
        in_extension = parent in EXTENSION_CHUNKS
        name = (_EXTENSION_FIELDS if in_extension else _NODE_NAMES).get(node.id) or quoted(node.id)
        if parent in _NUMBERED_CHILDREN:
            name = f"{_NUMBERED_CHILDREN[parent]} {int.from_bytes(node.id, 'little')}"
        if node.kind == BRANCH:
            lines.take_text(0, 0, f"{name} {{", _NODE_HEAD_SIZE)
            _nodes(node.children or (), node.id, lines)
            lines.take(1, "}")
        elif node.kind == BINARY:
            data = node.data or b""
            value = _binary(b"" if in_extension else node.id, data)
            lines.take_text(2 + len(data), 0, f"{name}: {value}", _NODE_HEAD_SIZE)
        elif in_extension:  # The language of a name does not count.
            lines.take_text(1, len(node.text or b"") + 1, name, _NODE_HEAD_SIZE)
        else:
            text, language = node.text or b"", language_name(node.language or 0)
            lines.take_text(
                1, len(text) + 1, f"{name}, in {language} {quoted_if_coded(text)}".rstrip(), _NODE_HEAD_SIZE
            )


def _binary(name: bytes, data: bytes) -> str:
    if name in _CHOICES:
        return _CHOICES[name].get(data, "unknown")
    if name == b"LIMI" and len(data) == 8:
        return f"min_value {int.from_bytes(data[:4], 'little')}, max_value {int.from_bytes(data[4:], 'little')}"
    if name == b"MASK":
        return ", ".join(
            part.format(byte) for part, byte in zip(("param[{}]", "from bit {}", "width {}"), data, strict=False)
        )
    return str(int.from_bytes(data, "little")) if len(data) <= 4 else f"{len(data)} bytes"


def town_names(action: TownNames, lines: RecordLines) -> str:
    lines.take(2)
    for language, name in action.styles or ():
        lines.take_text(1, len(name) + 1, f"`styles`, in {LANGUAGE_NAMES.get(language, 'the default language')}")
    lines.take(2 if action.styles else 1, counted(len(action.parts), "part"))
    for part in action.parts:
        lines.take(3, f"{counted(len(part.pieces), 'piece')}, by {counted(part.bits, 'bit')} from bit {part.first_bit}")
        for weight, text, reference in part.pieces:
            if text is None:
                lines.take(2, f"town_names {reference}, weight {weight}")
            else:
                lines.take_text(1, len(text) + 1, f"weight {weight}")
    return f"town_names {action.id}"
