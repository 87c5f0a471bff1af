"""The set's strings, and the language files that hold them."""

import re
from collections.abc import Mapping

from nfogen.compare.texts import comparable
from nfogen.decompiler.emit.resources.phrases import LanguageRules, Wording, has_arguments
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names, slug
from nfogen.grf.actions.properties import Stored
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text, plain, translate
from nfogen.spec import text as codes
from nfogen.spec.features.globalvars import PLURAL
from nfogen.spec.languages import LANGUAGE_NAMES, LANGUAGE_NUMBERS
from nfogen.spec.operations import DEFAULT_LANGUAGE

NEEDS_DEFAULT = "language files would add a default text, which changes what some players read"
_ENGLISH = LANGUAGE_NUMBERS["english"]
_FALLBACK_NOTE = b"# Every language falls back on these. What differs in British English is in english_GB.lng.\n"
_GRAMMAR_NAME = re.compile(r"[^\W_][\w-]*")


def fits_language_files(text: Mapping[int, str]) -> bool:
    """Whether a compiler can give every player what this string does.

    It always writes a fallback, and leaves out each translation that has the same text.
    """
    fallback = translate(text, DEFAULT_LANGUAGE)
    compiled = {DEFAULT_LANGUAGE: fallback} | {language: each for language, each in text.items() if each != fallback}
    return max(text, default=0) <= DEFAULT_LANGUAGE and comparable(compiled) == comparable(text)


class LanguageFiles:
    """Names the strings that the source uses, and writes a file for each language."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._strings: dict[str, Text] = {}
        self._shared: dict[object, str] = {}
        self._languages: dict[int, LanguageRules] = {}

    def own(self, text: Mapping[int, str], name: str) -> str:
        """`string(NAME)` for a string that nothing else uses."""
        if not fits_language_files(text):
            raise Inexpressible(NEEDS_DEFAULT)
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
        language = self._languages.setdefault(number, LanguageRules())
        if number >= DEFAULT_LANGUAGE:
            raise Inexpressible("a language file cannot have this language's number")
        if row == PLURAL.number and isinstance(stored, int) and stored < len(codes.PLURAL_RULES):
            language.plural = stored
        elif row in language.names and isinstance(stored, tuple) and not language.names[row]:
            language.names[row] = _numbered_names(stored)
        else:
            raise Inexpressible("a language file states its grammar once, with a known plural rule")

    def files(self) -> dict[str, bytes]:
        used = {number for text in self._strings.values() for number in text} | self._languages.keys()
        has_own = not all(map(self._falls_back_on_english, self._strings.values()))
        default = min(set(range(DEFAULT_LANGUAGE)) - used, default=_ENGLISH) if has_own else _ENGLISH
        files = {"lang/english.lng": (_FALLBACK_NOTE if has_own else b"") + self._file(default, is_default=True)}
        for number in sorted(used - {default, DEFAULT_LANGUAGE}):
            name = "english_GB" if number == _ENGLISH else LANGUAGE_NAMES.get(number, f"language_{number:02x}")
            files[f"lang/{name}.lng"] = self._file(number)
        return files

    def _wording(self, text: Text, language: int) -> Wording:
        return Wording(text[language], self._languages.get(language, LanguageRules()))

    def _falls_back_on_english(self, text: Text) -> bool:
        """Whether one file gives both the English text and the fallback, which is the same without its grammar."""
        if text.get(_ENGLISH, text[DEFAULT_LANGUAGE]) == text[DEFAULT_LANGUAGE]:
            return True
        english, fallback = self._wording(text, _ENGLISH), self._wording(text, DEFAULT_LANGUAGE)
        return self._names_arguments(text) and english.without_grammar() == fallback.without_grammar()

    def _names_arguments(self, text: Text) -> bool:
        """Whether the codes for arguments can be written by name.

        A compiler drops a translation whose arguments differ from the original's, but it does not look into escapes.
        """
        if not any(map(has_arguments, text.values())):
            return True
        return len({sizes for language in text for sizes in self._wording(text, language).argument_sizes}) == 1

    def _file(self, number: int, is_default: bool = False) -> bytes:
        language, phrases = self._languages.get(number, LanguageRules()), []
        for name, text in self._strings.items():
            is_own = number in text and not (is_default and text[number] == text[DEFAULT_LANGUAGE])
            if is_own or is_default:
                lines_of = self._wording(text, number if is_own else DEFAULT_LANGUAGE).lines
                phrases += [(name + case, line) for case, line in lines_of(self._names_arguments(text))]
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
        raise Inexpressible("a language file numbers its genders and cases from 1, and names them with words")
    return dict(sorted(names.items()))
