"""The set's strings, and the language files that hold them."""

import re
from collections.abc import Iterator, Mapping

from nfogen.compare.texts import comparable
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names, slug
from nfogen.grf.actions.properties import Stored
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text, plain, translate
from nfogen.spec import text as codes
from nfogen.spec.describe import language_text
from nfogen.spec.features.globalvars import CASES, GENDERS, PLURAL
from nfogen.spec.languages import LANGUAGE_NAMES, LANGUAGE_NUMBERS
from nfogen.spec.operations import DEFAULT_LANGUAGE

_ENGLISH = LANGUAGE_NUMBERS["english"]
_FALLBACK_NOTE = b"# Every language falls back on these. What differs in British English is in english_GB.lng.\n"
_ARGUMENTS = {code.text: code.size for code in codes.CODES.values() if code.size}
_ARGUMENT = re.compile(f"({'|'.join(_ARGUMENTS)})")
_GENDER = re.compile(f"{codes.SET_GENDER}(.)", re.DOTALL)
_CASES = re.compile(f"{codes.CASE_LIST}(.*?){codes.CHOICE_DEFAULT}(.*){codes.CHOICE_END}", re.DOTALL)
_OUTER_SPACE = re.compile(r"^ | $|[\u3000\u2000-\u200a\u1680\u202f\u205f]$")
_GRAMMAR_NAME = re.compile(r"[^\W_][\w-]*")


def fits_language_files(text: Mapping[int, str]) -> bool:
    """Whether a compiler can give every player what this string does.

    It always writes a fallback, and leaves out each translation that has the same text.
    """
    fallback = translate(text, DEFAULT_LANGUAGE)
    compiled = {DEFAULT_LANGUAGE: fallback} | {language: each for language, each in text.items() if each != fallback}
    return max(text, default=0) <= DEFAULT_LANGUAGE and comparable(compiled) == comparable(text)


class _Language:
    """The grammar of one language."""

    def __init__(self) -> None:
        self.plural: int | None = None
        self.names: dict[int, dict[int, list[str]]] = {GENDERS.number: {}, CASES.number: {}}

    def name(self, row: int, marker: str) -> str | None:
        return self.names[row].get(ord(marker) - codes.BYTE_BASE, [None])[0]

    def pragmas(self) -> Iterator[str]:
        if self.plural is not None:
            yield f"##plural {self.plural}"
        for row, word in ((GENDERS, "gender"), (CASES, "case")):
            if names := self.names[row.number].values():
                yield f"##{word} {' '.join(first for first, *_ in names)}"
                yield from (f"##map_{word} {first} {other}" for first, *others in names for other in others)


class LanguageFiles:
    """Names the strings that the source uses, and writes a file for each language."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._strings: dict[str, Text] = {}
        self._shared: dict[object, str] = {}
        self._languages: dict[int, _Language] = {}

    def own(self, text: Mapping[int, str], name: str) -> str:
        """`string(NAME)` for a string that nothing else uses."""
        if not fits_language_files(text):
            raise Inexpressible
        name = self._names.unique(f"STR_{name}".upper())
        self._strings[name] = {**text, DEFAULT_LANGUAGE: translate(text, DEFAULT_LANGUAGE)}
        return f"string({name})"

    def shared(self, text: Mapping[int, str], name: str, by_text: bool = True) -> str:
        """`string(NAME)` for a string that others may use too.

        The same text is one string. With `by_text`, `name` serves only if the text gives none.
        """
        key = comparable(text)
        if key not in self._shared:
            self._shared[key] = self.own(text, (by_text and slug(plain(text))) or name)
        return self._shared[key]

    def set_grammar(self, number: int, row: int, stored: Stored) -> None:
        language = self._languages.setdefault(number, _Language())
        if number >= DEFAULT_LANGUAGE:
            raise Inexpressible
        if row == PLURAL.number and isinstance(stored, int) and stored < len(codes.PLURAL_RULES):
            language.plural = stored
        elif row in language.names and isinstance(stored, tuple) and not language.names[row]:
            language.names[row] = _numbered_names(stored)
        else:
            raise Inexpressible

    def files(self) -> dict[str, bytes]:
        used = {number for text in self._strings.values() for number in text} | self._languages.keys()
        # English has a file of its own only if it reads differently from the fallback.
        has_own = any(
            text.get(_ENGLISH, text[DEFAULT_LANGUAGE]) != text[DEFAULT_LANGUAGE] for text in self._strings.values()
        )
        default = min(set(range(DEFAULT_LANGUAGE)) - used, default=_ENGLISH) if has_own else _ENGLISH
        files = {"lang/english.lng": (_FALLBACK_NOTE if has_own else b"") + self._file(default, DEFAULT_LANGUAGE)}
        for number in sorted(used - {default, DEFAULT_LANGUAGE}):
            name = "english_GB" if number == _ENGLISH else LANGUAGE_NAMES.get(number, f"language_{number:02x}")
            files[f"lang/{name}.lng"] = self._file(number, number)
        return files

    def _file(self, number: int, key: int) -> bytes:
        language = self._languages.get(number, _Language())
        grammar = language if number == key else _Language()
        phrases = [
            (name + case, line)
            for name, text in self._strings.items()
            if key in text
            for case, line in _phrases(text, key, grammar)
        ]
        width = max((len(name) for name, _ in phrases), default=0)
        lines = [
            f"##grflangid 0x{number:02X}",
            *language.pragmas(),
            "",
            *(f"{name:{width}} :{line}" for name, line in phrases),
        ]
        return "\n".join([*lines, ""]).encode()


def _numbered_names(pairs: tuple[object, ...]) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for pair in pairs:
        assert isinstance(pair, tuple)
        names.setdefault(pair[0], []).append(decode_text(pair[1]))
    firsts = {each[0] for each in names.values()}
    are_words = all(_GRAMMAR_NAME.fullmatch(name) for each in names.values() for name in each)
    if not are_words or sorted(names) != list(range(1, len(firsts) + 1)):
        raise Inexpressible
    return dict(sorted(names.items()))


def _phrases(text: Text, key: int, grammar: _Language) -> list[tuple[str, str]]:
    """The string's line, then one for each of its cases."""
    whole, gender = text[key], ""
    if (match := _GENDER.match(whole)) and (name := grammar.name(GENDERS.number, match[1])):
        whole, gender = whole[match.end() :], f"{{G={name}}}"
    forms = _case_forms(whole, grammar)
    # A compiler drops a translation whose arguments differ from the original's, but it does not look into escapes.
    sizes = _sizes(text[DEFAULT_LANGUAGE])
    named = all(_sizes(each) == sizes for each in text.values())
    lines = [(case, _line(form, named)) for case, form in forms]
    return [("", gender + lines[0][1]), *lines[1:]]


def _case_forms(text: str, grammar: _Language) -> list[tuple[str, str]]:
    match = _CASES.fullmatch(text)
    if not match or codes.CHOICE_END in match[1] + match[2]:
        return [("", text)]
    before, *choices = match[1].split(codes.CHOICE)
    cases = {grammar.name(CASES.number, choice[0]): choice[1:] for choice in choices if choice}
    if before or None in cases or list(cases) != sorted(cases, key=str):
        return [("", text)]
    return [("", match[2]), *((f".{case}", form) for case, form in cases.items())]


def _sizes(text: str) -> list[int]:
    return [_ARGUMENTS[code] for code in _ARGUMENT.findall(text)]


def _line(text: str, with_named_arguments: bool) -> str:
    parts = [text] if with_named_arguments else _ARGUMENT.split(text)
    line = "".join(_escaped(part) if index % 2 else language_text(part) for index, part in enumerate(parts))
    return _OUTER_SPACE.sub(lambda space: _escaped(space[0]), line)


def _escaped(text: str) -> str:
    is_byte = range(codes.BYTE_BASE, codes.BYTE_BASE + 0x100)
    return "".join(f"\\{ord(c) & 0xFF:02X}" if c == " " or ord(c) in is_byte else f"\\U{ord(c):04X}" for c in text)
