"""Language files and custom tags."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nfogen.diagnostics import Problems, Source, SourceError, did_you_mean
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.text import CODES, OLD_CODE_NAMES, PLURAL_RULES, plural_forms, raw

_ESCAPE = re.compile(r'\\(?:([\\"])|U([0-9a-fA-F]{4})|([0-9a-fA-F](?:[0-9a-fA-F]|\Z)))?|[\0\udc80-\udcff]')
_COMMAND = re.compile(r"\{(?:([0-9]{1,3}):)?(G=|[^}\s=.]*)(?:\.([^}\s]*))?([^}]*)\}")
_ARGUMENT = re.compile(r'"([^"]*)"|([^ \t]+)')
_OFFSET = re.compile(r"[ \t]+([0-9]{1,2})[ \t]")
STRING_LINE = re.compile(r"[ \t]*(\w+)(?:\.([^:\s]+))?[ \t]*:", re.ASCII)
PRAGMAS = ("##grflangid", "##plural", "##gender", "##case", "##map_gender", "##map_case")


class Placeholder(NamedTuple):
    """A code that prints the argument at `position`."""

    name: str
    position: int
    case: int


class ChoiceList(NamedTuple):
    """A choice of words by plural or gender: `{P ...}` or `{G ...}`, on the argument at `position`."""

    plural: bool
    position: int
    forms: tuple[str, ...]
    is_numbered: bool  # The position is written out.


class Phrase(NamedTuple):
    parts: tuple[str | Placeholder | ChoiceList, ...]
    sizes: tuple[int, ...]  # Of each argument on the text stack.
    gender: int  # 0 for none.
    at: int


class Language:
    """What one language file holds. Genders and cases are numbered from 1. A map gives further names for a number."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.id: int | None = None
        self.plural: int | None = None
        self.genders: dict[str, int] = {}
        self.cases: dict[str, int] = {}
        self.gender_map: list[tuple[int, str]] = []
        self.case_map: list[tuple[int, str]] = []
        self.phrases: dict[str, Phrase] = {}
        self.case_phrases: dict[str, dict[str, Phrase]] = {}
        self.obsolete: dict[str, int] = {}  # Names that only this translation has, with their offsets.
        self.failed: set[str] = set()  # The strings and `##` settings whose line has a mistake.


def unescape(text: str, at: int) -> str:
    """Resolve the escapes of a string that starts at this offset."""

    def replace(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        number = int(match[2] or match[3] or "0", 16)
        if number and not 0xD800 <= number < 0xE000:
            return chr(number) if match[2] or number < 0x7B else raw(number)
        if match[3]:
            return raw(0)
        if match[0] >= "\udc80":
            message = f"byte 0x{ord(match[0]) & 0xFF:02X} is not UTF-8"
            raise SourceError(message, at + match.start(), "Save the file as UTF-8.")
        hint = "Write `\\\\` for a backslash, `\\1F` for a byte or `\\U20AC` for a character."
        raise SourceError("this is not a valid escape or character", at + match.start(), hint)

    return _ESCAPE.sub(replace, text)


def _lines(source: Source) -> list[str]:
    """A file's lines. Files that a build script joins leave their byte order marks at the starts of lines."""
    return re.sub("(?m)^\ufeff", " ", source.text).split("\n") if "\ufeff" in source.text else source.text.split("\n")


def parse_tags(problems: Problems) -> dict[str, str]:
    tags, at = {}, 0
    for line in _lines(problems.source):
        name, colon, value = line.strip().partition(":")
        with problems:
            if colon and not name.startswith("#"):
                tags[name.strip()] = unescape(value, at + line.index(":") + 1)
            elif name and not name.startswith("#"):
                raise SourceError("this line has no `:`", at, "Write `NAME :text`.")
        at += len(line) + 1
    return tags


def parse_language(problems: Problems, tags: Mapping[str, str], original: Language | None = None) -> Language:
    """Read a language file.

    A translation's strings that `original` lacks are not read, so they may use tags that are gone.
    """
    language, at = Language(problems.source), 0
    for line in _lines(problems.source):
        try:
            match = STRING_LINE.match(line)
            if match and original and match[1] not in original.phrases:
                language.obsolete.setdefault(match[1], at)
            elif match:
                _add_phrase(language, match, _parse_phrase(line, match.end(), at, language, tags), problems)
            elif re.match("##[^#]", line.strip()):
                _apply_pragma(language, line.split(), at)
            elif line.strip() and not line.lstrip().startswith("#"):
                hint = "Write `NAME :text`, with only letters, digits and `_` in the name."
                raise SourceError("this line is not a string, a comment or a `##` setting", at, hint)
        except SourceError as error:
            problems.add(error)
            language.failed.update(re.findall(r"^[ \t]*([#\w]+)", line))
        at += len(line) + 1
    return language


def _add_phrase(language: Language, line: re.Match[str], phrase: Phrase, problems: Problems) -> None:
    name, case = line.groups()
    if case is None:
        phrases, key = language.phrases, name
    elif name in language.failed:
        return
    elif name not in language.phrases or case not in language.cases or phrase.gender:
        hint = "A case is listed in `##case`, follows its base string, and sets no gender."
        problems.warn(f"`{name}.{case}` is ignored", phrase.at, hint)
        return
    else:
        phrases, key = language.case_phrases.setdefault(name, {}), case
    if key in phrases:
        error = SourceError(f"`{line[0].strip(' :')}` is defined twice", phrase.at, "Remove one of the two.")
        raise error.also(phrases[key].at, "first defined here")
    phrases[key] = phrase


def _apply_pragma(language: Language, words: list[str], at: int) -> None:
    pragma, *values = words
    if pragma == "##grflangid" and language.id is None:
        language.id = _number(values, 16, DEFAULT_LANGUAGE, at)
    elif pragma == "##plural" and language.plural is None:
        language.plural = _number(values, 10, len(PLURAL_RULES), at)
    elif pragma in ("##gender", "##case") and not (names := language.cases if pragma == "##case" else language.genders):
        if len(values) > 0x7F:
            raise SourceError(f"`{pragma}` lists over 127 names", at, "Remove some.")
        names.update((name, number) for number, name in enumerate(values, 1))
    elif pragma in ("##map_gender", "##map_case"):
        is_case = pragma == "##map_case"
        names, further = (language.cases, language.case_map) if is_case else (language.genders, language.gender_map)
        if len(values) != 2 or values[0] not in names:
            raise SourceError(f"`{pragma}` takes a name listed above it, and the game's name", at, "Give both.")
        further.append((names[values[0]], values[1]))
    elif pragma in PRAGMAS:
        raise SourceError(f"`{pragma}` is given twice", at, "Remove one of the two.")
    else:
        raise SourceError(f"unknown setting `{pragma}`", at, did_you_mean(pragma, PRAGMAS, "A comment has one `#`."))
    if re.search("[\0\udc80-\udcff]", "".join(values)):
        raise SourceError("this line is not UTF-8", at, "Save the file as UTF-8.")


def _number(values: list[str], base: int, limit: int, at: int) -> int:
    try:
        if len(values) == 1 and 0 <= int(values[0], base) < limit:
            return int(values[0], base)
    except ValueError:
        pass
    largest = f"0x{limit - 1:02X}" if base == 16 else limit - 1
    raise SourceError(f"expected one number from 0 to {largest}", at, "The game's own language file has the value.")


def _parse_phrase(line: str, start: int, at: int, language: Language, tags: Mapping[str, str]) -> Phrase:
    parts: list[str | Placeholder | ChoiceList] = []
    sizes: dict[int, int] = {}
    gender, latest = 0, -1
    while (brace := line.find("{", start)) >= 0:
        parts.append(unescape(line[start:brace], at + start))
        here = at + brace
        if not (match := _COMMAND.match(line, brace)):
            raise SourceError("this `{` is never closed", here, "Write `{{}` for the character itself.")
        position, name, case, rest = match.groups()
        code = CODES.get(OLD_CODE_NAMES.get(name, name))
        if name == "G=":
            if any(parts) or rest.strip() not in language.genders:
                raise SourceError("`{G=...}` starts a string, and names a gender", here, "List it in `##gender`.")
            gender = language.genders[rest.strip()]
        elif name in ("P", "G"):
            following = next(free for free in range(len(sizes) + 1) if free not in sizes)
            parts.append(_parse_choice(name, rest, latest if name == "P" else following, language, here))
        elif name not in tags and code is None:
            hint = did_you_mean(name, [*CODES, *tags], "Custom tags are defined in `custom_tags.txt`.")
            raise SourceError(f"unknown string code `{{{name}}}`", here, hint)
        elif rest.strip() or (case is not None and (name != "STRING" or case not in language.cases)):
            raise SourceError(f"`{{{name}}}` cannot take this", here, "Only `{STRING}` takes a case, from `##case`.")
        elif name in tags or not (code and code.size):
            parts.append(tags[name] if name in tags or not code else code.text)
        else:
            latest = int(position) if position else latest + 1
            if latest in sizes:
                raise SourceError(f"argument {latest} is used twice", here, "Each argument is printed once.")
            sizes[latest] = code.size
            parts.append(Placeholder(OLD_CODE_NAMES.get(name, name), latest, language.cases.get(case or "", 0)))
        start = match.end()
    parts.append(unescape(line[start:], at + start))
    if sizes and max(sizes) >= len(sizes):
        raise SourceError("the string leaves an argument out", at, "Number the arguments from 0, without gaps.")
    return Phrase(tuple(parts), tuple(size for _, size in sorted(sizes.items())), gender, at)


def _parse_choice(name: str, text: str, position: int, language: Language, at: int) -> ChoiceList:
    if offset := _OFFSET.match(text):
        position, text = int(offset[1]), text[offset.end() :]
    forms = tuple(unescape(quoted or bare, at) for quoted, bare in _ARGUMENT.findall(text))
    pragma = "##plural" if name == "P" else "##gender"
    needed = len(language.genders) if name == "G" else 0 if language.plural is None else plural_forms(language.plural)
    if not needed:
        message = f"`{{{name}}}` needs a `{pragma}` line above it"
        raise SourceError(message, at, "Copy it from the game's language file.").follow_on(pragma in language.failed)
    if len(forms) != needed:
        raise SourceError(f"`{{{name}}}` needs {needed} forms here, not {len(forms)}", at, 'An empty form is `""`.')
    if position < 0:
        raise SourceError("`{P}` follows no number", at, "Say which argument it means, as in `{P 0 one many}`.")
    return ChoiceList(name == "P", position, forms, bool(offset))
