"""An NFO file: its header, and the lines that make each entry. Sprite numbers in it mean nothing."""

import re
from typing import NamedTuple

from nfogen.diagnostics import Problems, SourceError, did_you_mean
from nfogen.grf.container import MAX_ENTRIES, TOO_MANY
from nfogen.grf.images import CHUNKED, NO_CROP, RIGHT_TO_LEFT
from nfogen.syntax.nfo import ESCAPE_LINES, ESCAPES, named_escapes, parse_data

VERSION = 32
HEADER = (
    f"// (Info version {VERSION})",
    *(f"// Escapes: {line}" for line in ESCAPE_LINES),
    "// Format: spritenum imagefile depth xpos ypos xsize ysize xrel yrel zoom flags",
)
ZOOMS = ("normal", "zi4", "zi2", "zo2", "zo4", "zo8")
FLAGS = {"chunked": CHUNKED, "nocrop": NO_CROP, "rtl": RIGHT_TO_LEFT}
INDEXED, FULL_COLOUR, MASK = "8bpp", "32bpp", "mask"

_OLDEST, _WITH_ESCAPES = 4, 7
_VERSION = re.compile(r"(?m)^[ \t]*//[ \t]*\(Info[ \t]+version[ \t]+([0-9]{1,9})\)")
_ESCAPE_LINE = re.compile(r"(?m)^[ \t]*//[ \t]*Escapes:(.*)")
_LINE = re.compile(
    r"""(?mx)^[ \t]*+(?!//|[\#;\x1a]|$)
    (?P<line>(?:-?[0-9]++(?=[ \t*])[ \t]*+)?(?:(?P<mark>\*\*|\*|\|)[ \t]*+)?(?P<rest>.*))"""
)
_SIZE = re.compile(r"-?[0-9]{1,20}(?!\w)")
_FILE = re.compile(r'([^"]+?\.[A-Za-z]{3,4})(?:[ \t]+(?=[-0-9]|mask|//)|[ \t]*$)')
_ANY_FILE = re.compile(r'([^"]+?\.[A-Za-z]{3,4})[ \t]+')
_COMMENT = re.compile("//|[#;]")
_WORD = re.compile(r"\S+")
_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")
_POSITION, _SIDE, _OFFSET = range(1 << 31), range(1, 1 << 16), range(-(1 << 15), 1 << 15)
_RANGES = {"xpos": _POSITION, "ypos": _POSITION, "xsize": _SIDE, "ysize": _SIDE, "xrel": _OFFSET, "yrel": _OFFSET}
_FIELDS = ("depth", *_RANGES, "zoom")
_OLD_FIELDS = ("xpos", "ypos", "compression", "ysize", "xsize", "xrel", "yrel")
_MASK_FIELDS = _FIELDS[:3]
# Most lines of a file are of this form, and cannot be out of range. Any other is read word by word.
_USUAL_PICTURE = re.compile(
    r"([\w./-]+\.png) +(8bpp|32bpp) +(\d{1,9}) +(\d{1,9}) +([1-9]\d{0,3}) +([1-9]\d{0,3}) +(-?\d{1,4}) +(-?\d{1,4})"
    rf" +({'|'.join(ZOOMS)})( chunked)? *(?://|$)",
    re.ASCII,
)


class PictureLine(NamedTuple):
    """One picture of a real sprite. `flags` are bits of an image's info byte."""

    at: int
    file: str
    depth: str
    x: int
    y: int
    width: int = 0
    height: int = 0
    x_offset: int = 0
    y_offset: int = 0
    zoom: int = 0
    flags: int = 0
    mask: "PictureLine | None" = None


class Pseudo(NamedTuple):
    at: int
    claimed_size: int
    data: bytearray


class Real(NamedTuple):
    at: int
    pictures: list[PictureLine]


class Include(NamedTuple):
    at: int
    file: str


Entry = Pseudo | Real | Include


def parse_nfo(problems: Problems) -> list[Entry]:
    """The entries of `problems.source`. A line with a mistake is reported and left out."""
    parser = _Parser(problems.source.text)
    if parser.version < _OLDEST:
        hint = "Decode the GRF again, or convert the file with a tool of its time."
        problems.add(SourceError(f"NFO version {parser.version} is too old to read", parser.version_at, hint))
        return []
    for line in _LINE.finditer(parser.text):
        with problems:
            parser.read(line)
        if parser.parts > MAX_ENTRIES:
            problems.add(SourceError(TOO_MANY, line.start("line")))
            break
    return parser.entries


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        first = _LINE.search(text)
        header = text[: first.start()] if first else text
        version = _VERSION.search(header)
        self.version, self.version_at = (int(version[1]), version.start(1)) if version else (VERSION, 0)
        self.names = ESCAPES | named_escapes(_ESCAPE_LINE.findall(header))
        self.entries: list[Entry] = []
        self.parts = 0

    def read(self, line: re.Match[str]) -> None:
        at, start, end = line.start("line"), line.start("rest"), line.end()
        if line["mark"] == "*":
            size = _SIZE.match(self.text, start, end)
            self._add(Pseudo(at, int(size[0]) if size else 0, bytearray()))
            if size is None:
                raise SourceError("the size is missing after `*`", start, "Write the number of bytes, or 0.")
            self._add_data(size.end(), end)
        elif line["mark"] == "**":
            self._add(Include(start, line["rest"].strip()))
        elif line["mark"] == "|":
            self._add_alternative(self._usual_picture(start, end) or self._picture(start, end))
        else:
            self._read_unmarked(at, start, end)

    def _read_unmarked(self, at: int, start: int, end: int) -> None:
        """Read a line without a mark: more bytes of the pseudo-sprite before, or else a real sprite."""
        picture = self._usual_picture(start, end)
        if picture is None:
            try:
                return self._add_data(at, end)
            except SourceError:
                if not self._file(start, end):
                    raise
        real = Real(at, [])
        self._add(real)
        picture = picture or self._picture(start, end)
        if picture.depth == MASK:
            raise SourceError("a mask must follow its 32bpp picture, on a line that starts with `|`", at)
        real.pictures.append(picture)

    def _add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.parts += 1

    def _add_data(self, start: int, end: int) -> None:
        data = parse_data(self.text, start, end, names=self.names, escapes=self.version >= _WITH_ESCAPES)
        if self.entries and isinstance(self.entries[-1], Pseudo):
            self.entries[-1].data.extend(data)
        elif data:
            raise SourceError("these bytes belong to no pseudo-sprite", start, "Start one with `-1 * 0`.")

    def _add_alternative(self, picture: PictureLine) -> None:
        real = self.entries[-1] if self.entries else None
        if not isinstance(real, Real):
            raise SourceError("`|` adds a picture to a real sprite, but none comes before", picture.at)
        if picture.depth != MASK:
            real.pictures.append(picture)
            self.parts += 1
        elif real.pictures:  # Otherwise the line before had a mistake.
            if real.pictures[-1].depth != FULL_COLOUR or real.pictures[-1].mask:
                raise SourceError("a mask must follow its 32bpp picture", picture.at)
            real.pictures[-1] = real.pictures[-1]._replace(mask=picture)

    def _file(self, start: int, end: int) -> re.Match[str] | None:
        return _FILE.match(self.text, start, end) or _ANY_FILE.match(self.text, start, end)

    def _usual_picture(self, start: int, end: int) -> PictureLine | None:
        line = _USUAL_PICTURE.match(self.text, start, end)
        if line is None or "//" in line[1]:
            return None
        file, depth, *numbers, zoom, chunked = line.groups()
        flags = CHUNKED if chunked else 0
        return PictureLine._make((start, file, depth, *map(int, numbers), ZOOMS.index(zoom), flags, None))

    def _picture(self, start: int, end: int) -> PictureLine:
        file = self._file(start, end)
        if file is None:
            raise SourceError("the name of an image file is missing", start)
        comment = _COMMENT.search(self.text, file.end(), end)
        end = comment.start() if comment else end
        words = list(_WORD.finditer(self.text, file.end(), end))
        first = words[0][0] if words else ""
        old = bool(_INTEGER.fullmatch(first)) if words else self.version < VERSION
        names = _OLD_FIELDS if old else _MASK_FIELDS if first == MASK else _FIELDS
        depth = INDEXED if old or not words else _one_of(words[0], (INDEXED, FULL_COLOUR, MASK), "depth")
        if len(words) < len(names):
            hint = f"After the file's name come: {' '.join(names)}."
            raise SourceError(f"`{names[len(words)]}` is missing", end, hint)
        fields = dict(zip(names, words, strict=False))
        numbers = [_integer(fields[name], name) for name in _RANGES if name in fields]
        if depth != MASK:
            numbers += (0, _old_flags(fields["compression"])) if old else _zoom_and_flags(words[len(names) - 1 :])
        return PictureLine._make((start, file[1], depth, *numbers, *(0,) * (8 - len(numbers)), None))


def _one_of(word: re.Match[str], choices: tuple[str, ...], what: str) -> str:
    if word[0] not in choices:
        hint = did_you_mean(word[0], choices, f"Use one of: {', '.join(choices)}.")
        raise SourceError(f"`{word[0][:40]}` is not a {what}", word.start(), hint)
    return word[0]


def _integer(word: re.Match[str], name: str) -> int:
    allowed = _RANGES[name]
    if not _INTEGER.fullmatch(word[0]) or int(word[0]) not in allowed:
        raise SourceError(f"`{name}` must be a whole number from {allowed[0]} to {allowed[-1]}", word.start())
    return int(word[0])


def _zoom_and_flags(words: list[re.Match[str]]) -> tuple[int, int]:
    zoom = ZOOMS.index(_one_of(words[0], ZOOMS, "zoom level"))
    return zoom, sum({FLAGS[_one_of(word, tuple(FLAGS), "flag")] for word in words[1:]})


def _old_flags(word: re.Match[str]) -> int:
    if not re.fullmatch("[0-9A-Fa-f]{1,2}", word[0]):
        raise SourceError("`compression` must be a byte in hex, such as 01 or 09", word.start())
    return int(word[0], 16) & (CHUNKED | NO_CROP)
