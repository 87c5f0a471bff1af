"""One string in one language as lines of a language file: its gender, cases, plurals and the order of its arguments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.spec import text as codes
from nfogen.spec.describe import language_text
from nfogen.spec.features.globalvars import CASES, GENDERS

_SIZES = {code.text: code.size for code in codes.CODES.values() if code.size}
_CODE_NAMES = {code.text: name for name, code in codes.CODES.items()}
_SKIP = codes.CODES["SKIP"].text
_DEPTHS = {(size, fetch): depth for (size, depth), fetch in codes.FETCHES.items()}
_WORD = 2
_MAX_POSITION = 100  # A language file gives it in two digits.

_MARKS = f"{codes.CHOICE}|{codes.CHOICE_DEFAULT}|{codes.CHOICE_END}"
_FORM = f"(?:(?!{_MARKS}).)*"
_LIST_START = f"{codes.PLURAL_LIST}|{codes.GENDER_LIST}"
_CHOICES = f"(?:{codes.CHOICE}.{_FORM})*{codes.CHOICE_DEFAULT}{_FORM}{codes.CHOICE_END}"
_CASE_FORM = f"(?:(?:{_LIST_START}).{_CHOICES}|(?!{_MARKS}|{_LIST_START}).)*"
_ARGUMENT = re.compile(f"({'|'.join(_SIZES)})")
_GENDER = re.compile(f"{codes.SET_GENDER}(.)", re.DOTALL)
_CASE = re.compile(f"{codes.CHOICE}(.)({_CASE_FORM})", re.DOTALL)
_DEFAULT_CASE = re.compile(f"{codes.CHOICE_DEFAULT}({_CASE_FORM}){codes.CHOICE_END}", re.DOTALL)
_CHOICE = re.compile(f"(?:{codes.CHOICE}(.)|{codes.CHOICE_DEFAULT})({_FORM})", re.DOTALL)
_PART = re.compile(
    f"(?P<list>{_LIST_START})(?P<position>.)(?P<choices>{_CHOICES})"
    f"|(?:{codes.SELECT_CASE}(?P<case>.))?"
    f"(?P<fillers>(?:{codes.PUSH_FILLER}){{0,2}})(?P<rotations>(?:{codes.ROTATE}){{0,2}})(?P<code>{'|'.join(_SIZES)})",
    re.DOTALL,
)
_LAST_SPACE = re.compile(r"[ \u3000\u2000-\u200a\u1680\u202f\u205f]$")  # Editors strip it.


class LanguageRules:
    """The plural rule, genders and cases of one language."""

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


class _PrintedArgument(NamedTuple):
    """A code that prints an argument. `offset` is where that lay on the text stack at first."""

    code: str
    case: str
    offset: int


class _WordChoice(NamedTuple):
    letter: str  # "P" or "G".
    position: int
    forms: list[str]


class _Form(NamedTuple):
    """A string's text in one case. The plain strings among its parts are still as the GRF has them."""

    text: str
    parts: list[str | _PrintedArgument | _WordChoice]

    @property
    def arguments(self) -> list[_PrintedArgument]:
        return sorted((each for each in self.parts if isinstance(each, _PrintedArgument)), key=lambda each: each.offset)

    def line(self) -> str:
        words, arguments, latest, printed = [], self.arguments, -1, 0
        for part in self.parts:
            if isinstance(part, _PrintedArgument):
                position = arguments.index(part)
                number = "" if position == latest + 1 else f"{position}:"
                words.append(f"{{{number}{_CODE_NAMES[part.code]}{part.case}}}")
                latest, printed = position, printed + 1
            elif isinstance(part, _WordChoice):
                usual = printed - 1 if part.letter == "P" else printed
                number = "" if part.position == usual else f" {part.position}"
                words.append(f"{{{part.letter}{number} {' '.join(map(_choice_word, part.forms))}}}")
            else:
                words.append(language_text(part))
        return "".join(words)

    def escaped_line(self) -> str:
        parts = _ARGUMENT.split(self.text)
        return "".join(_escaped(part) if index % 2 else language_text(part) for index, part in enumerate(parts))


class Wording:
    """A string in one language. What a language file has no words for is left as escapes."""

    def __init__(self, text: str, grammar: LanguageRules) -> None:
        self._grammar = grammar
        self._gender = ""
        if (match := _GENDER.match(text)) and (name := grammar.name(GENDERS.number, match[1])):
            text, self._gender = text[match.end() :], f"{{G={name}}}"
        self._forms = {case: _Form(form, list(self._parts(form))) for case, form in self._cases(text).items()}

    @property
    def argument_sizes(self) -> set[tuple[int, ...]]:
        """The sizes of the arguments, for each case."""
        return {tuple(_SIZES[each.code] for each in form.arguments) for form in self._forms.values()}

    def without_grammar(self) -> list[object]:
        """What a compiler makes of it for the languages that fall back on it, in a form that can be compared."""
        parts: list[object] = []
        for part in self._forms[""].parts:
            if isinstance(part, _PrintedArgument):
                parts.append(part._replace(case=""))
            else:
                parts += part.forms[-1] if isinstance(part, _WordChoice) else part
        return parts

    def lines(self, names_arguments: bool) -> Iterator[tuple[str, str]]:
        """The string's line, then one for each of its cases, each after the ending of its name."""
        for case, form in self._forms.items():
            line = form.line() if names_arguments else form.escaped_line()
            yield case, ("" if case else self._gender) + _LAST_SPACE.sub(lambda space: _escaped(space[0]), line)

    def _cases(self, text: str) -> dict[str, str]:
        names, forms, start = [], [], len(codes.CASE_LIST)
        while text.startswith(codes.CASE_LIST) and (match := _CASE.match(text, start)):
            names.append(self._grammar.name(CASES.number, match[1]) or "")
            forms.append(match[2])
            start = match.end()
        default = _DEFAULT_CASE.fullmatch(text, start)
        if not (default and names and all(names) and names == sorted(set(names))):
            return {"": text}
        return {"": default[1]} | {f".{name}": form for name, form in zip(names, forms, strict=True)}

    def _parts(self, text: str) -> Iterator[str | _PrintedArgument | _WordChoice]:
        stack = list(range(0, _WORD * (_WORD * len(text) + 4), _WORD))  # The offsets of the words not yet printed.
        start = 0
        while match := _PART.search(text, start):
            yield text[start : match.start()]
            start = match.end()
            if match["list"]:
                choice = self._word_choice(match)
                start = start if choice else match.end("list")  # Its forms may print arguments.
                yield choice or match["list"]
                continue
            size, fillers = _SIZES[match["code"]], len(match["fillers"]) // len(codes.PUSH_FILLER)
            depth = _DEPTHS.get((size, (fillers, len(match["rotations"]))), 0)
            if depth and not text.startswith(_SKIP * fillers, start):
                depth = 0
            is_string = _CODE_NAMES[match["code"]] == "STRING"
            case = match["case"] and is_string and self._grammar.name(CASES.number, match["case"])
            yield "" if case else text[match.start() : match.start("fillers")]
            yield "" if depth else match["fillers"] + match["rotations"]
            yield _PrintedArgument(match["code"], f".{case}" if case else "", stack[depth // _WORD])
            del stack[depth // _WORD : (depth + size) // _WORD]
            start += fillers * len(_SKIP) if depth else 0
        yield text[start:]

    def _word_choice(self, match: re.Match[str]) -> _WordChoice | None:
        grammar, is_plural = self._grammar, match["list"] == codes.PLURAL_LIST
        plural_forms = 0 if grammar.plural is None else codes.plural_forms(grammar.plural)
        count = plural_forms if is_plural else len(grammar.names[GENDERS.number])
        choices = _CHOICE.findall(match["choices"])
        position = ord(match["position"]) - codes.BYTE_BASE - codes.FIRST_CHOICE_POSITION
        forms = [form for _, form in choices]
        is_whole = count and [marker for marker, _ in choices] == [*map(codes.raw, range(1, count)), ""]
        if not is_whole or position not in range(_MAX_POSITION) or any(map(has_arguments, forms)):
            return None
        return _WordChoice("P" if is_plural else "G", position, forms)


def has_arguments(text: str) -> bool:
    return bool(_ARGUMENT.search(text))


def _choice_word(form: str) -> str:
    text = "".join(each if language_text(each) == each and each not in '"}' else _escaped(each) for each in form)
    return text if re.fullmatch(r"[^\s\d]\S*", text) else f'"{text}"'


def _escaped(text: str) -> str:
    is_byte = range(codes.BYTE_BASE, codes.BYTE_BASE + 0x100)
    return "".join(f"\\{ord(c) & 0xFF:02X}" if c == " " or ord(c) in is_byte else f"\\U{ord(c):04X}" for c in text)
