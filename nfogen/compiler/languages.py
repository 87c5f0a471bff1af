"""The set's language files, and the text of a string in each of them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.compiler.expressions.checks import constant
from nfogen.compiler.expressions.values import String, Value
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Location, Problems, Severity, Source, SourceError, did_you_mean
from nfogen.files.reader import Reader
from nfogen.grf.text import encode_text
from nfogen.spec import text as codes
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.versions import Version
from nfogen.syntax.lang import ChoiceList, Language, Phrase, Placeholder, parse_language, parse_tags, unescape

MAX_STRING_LENGTH = 0xFFFF
_STACK_BYTES = 8
_FEW_OBSOLETE = 5  # More are leftovers rather than slips, and a search for each would slow the build.
_SKIP = codes.CODES["SKIP"].text


class Languages(NamedTuple):
    """The language files of a set.

    `files` has those that get into the GRF, by ID. `default` is among them if it has an ID.
    """

    default_path: str
    default: Language | None
    files: dict[int, Language]
    paths: list[str]

    def check(self, string: String) -> None:
        if self.default is None:
            message = f"`{string.name}` needs the language file `{self.default_path}`, which does not exist"
            raise SourceError(message, string.at, "Run from the set's folder, or give `--lang-dir`.")
        if string.name not in self.default.phrases:
            hint = did_you_mean(string.name, self.default.phrases, f"Add it to `{self.default.source.name}`.")
            raise SourceError(f"unknown string `{string.name}`", string.at, hint)

    def codes_after(self, version: Version) -> dict[str, str]:
        """By a string's name: a code that it has in some language, and that this release lacks."""
        newer = {name for name, code in codes.CODES.items() if code.since > version}
        languages = [self.default, *self.files.values()] if newer and self.default else []
        return {
            name: part.name
            for language in languages
            for name, phrase in language.phrases.items()
            for part in phrase.parts
            if isinstance(part, Placeholder) and part.name in newer
        }

    def texts(self, string: String) -> dict[int, bytes]:
        """A string's bytes by language: the fallback, then each language in which it reads differently."""
        self.check(string)
        fallback = self._text(string, None)
        texts = {DEFAULT_LANGUAGE: fallback}
        for number, language in self.files.items():
            if (string.arguments or string.name in language.phrases) and (
                text := self._text(string, language)
            ) != fallback:
                texts[number] = text
        return {number: encoded(text, string.at) for number, text in texts.items()}

    def _text(self, string: String, language: Language | None) -> str:
        """A string's text in one language.

        A string that the language lacks comes from the default file, without its grammar.
        """
        assert self.default is not None
        if language is None or string.name not in language.phrases:
            return "".join(self._parts(self.default.phrases[string.name], string, language, None))
        phrase = language.phrases[string.name]
        text = "".join(self._parts(phrase, string, language, language))
        if cases := language.case_phrases.get(string.name):
            forms = [
                codes.CHOICE + codes.raw(language.cases[case]) + "".join(self._parts(form, string, language, language))
                for case, form in sorted(cases.items())
            ]
            text = codes.CASE_LIST + "".join(forms) + codes.CHOICE_DEFAULT + text + codes.CHOICE_END
        return codes.SET_GENDER + codes.raw(phrase.gender) + text if phrase.gender else text

    def _parts(self, phrase: Phrase, string: String, language: Language | None, grammar: Language | None) -> list[str]:
        parts = []
        unread = dict(enumerate(phrase.sizes))
        printed = 0  # Values from the text stack.
        for part in phrase.parts:
            if isinstance(part, str):
                parts.append(part)
            elif isinstance(part, ChoiceList):
                parts.append(_choice(part, string, grammar, printed) if grammar else part.forms[-1])
            elif part.position < len(string.arguments):
                del unread[part.position]
                parts.append(self._given(part, string.arguments[part.position], language, string.at))
            else:
                parts.append(_from_stack(part._replace(case=part.case if grammar else 0), unread, string))
                printed += 1
        return parts

    def _given(self, placeholder: Placeholder, value: Value, language: Language | None, at: int) -> str:
        style = codes.CODES[placeholder.name].static
        if style == "string" and isinstance(value, String):
            self.check(value)
            return self._text(value, language)
        if style == "string" and isinstance(value, str):
            return unescape(value, at)
        if style in ("decimal", "hex"):
            whole = constant(value, at, f"the value of `{{{placeholder.name}}}`")
            return str(whole) if style == "decimal" else f"0x{whole:X}"
        hint = "`{STRING}` takes a string; `{COMMA}`, `{SIGNED_WORD}`, `{UNSIGNED_WORD}` and `{HEX}` take a number."
        raise SourceError(f"`{{{placeholder.name}}}` cannot print this argument", at, hint)


def encoded(text: str, at: int) -> bytes:
    data = encode_text(text)
    if 0 in data or len(data) > MAX_STRING_LENGTH:
        problem = "has a zero byte, which would end it" if 0 in data else f"is over {MAX_STRING_LENGTH:,} bytes long"
        raise SourceError(f"the text {problem}", at, "Change the string.")
    return data


def _choice(choice: ChoiceList, string: String, language: Language, printed: int) -> str:
    if choice.position >= len(string.arguments):
        forms = [codes.CHOICE + codes.raw(number) + form for number, form in enumerate(choice.forms[:-1], 1)]
        start = codes.PLURAL_LIST if choice.plural else codes.GENDER_LIST
        # The game numbers the values of the stack in the order in which it prints them.
        neighbour = printed - 1 if choice.plural else printed
        place = choice.position - len(string.arguments) if choice.is_numbered else neighbour
        argument = codes.raw(codes.FIRST_CHOICE_POSITION + place)
        return start + argument + "".join(forms) + codes.CHOICE_DEFAULT + choice.forms[-1] + codes.CHOICE_END
    value = string.arguments[choice.position]
    if choice.plural:
        return choice.forms[codes.plural_form(language.plural or 0, constant(value, string.at, "the value of `{P}`"))]
    phrase = language.phrases.get(value.name) if isinstance(value, String) else None
    return choice.forms[(phrase.gender if phrase else 0) - 1]


def _from_stack(placeholder: Placeholder, unread: dict[int, int], string: String) -> str:
    depth = sum(size for position, size in unread.items() if position < placeholder.position)
    size = unread.pop(placeholder.position)
    if depth and depth + size > _STACK_BYTES:
        hint = "The game can only reorder the first 8 bytes of arguments."
        raise SourceError(f"`{string.name}` prints its arguments too far out of order", string.at, hint)
    fillers, rotations = codes.FETCHES.get((size, depth), (0, 0))
    case = codes.SELECT_CASE + codes.raw(placeholder.case) if placeholder.case else ""
    fetch = codes.PUSH_FILLER * fillers + codes.ROTATE * rotations
    return case + fetch + codes.CODES[placeholder.name].text + _SKIP * fillers


def read_languages(options: Options, reader: Reader, found: list[Diagnostic]) -> Languages:
    """Read the default language file and its translations.

    As with nmlc, a mistake in a translation is a warning, and leaves that language out.
    """
    paths: list[str] = []

    def problems_of(path: str, into: list[Diagnostic]) -> Problems:
        paths.append(path)
        return Problems(Source(path, reader.read_text(path)), into)

    earlier = len(found)
    tags_path = find_file(reader, options.custom_tags)
    tags = parse_tags(problems_of(tags_path, found)) if tags_path else {}
    wanted = os.path.join(options.lang_dir, options.default_lang)
    if not (default_path := find_file(reader, wanted)):
        return Languages(wanted, None, {}, paths)
    default = parse_language(problems_of(default_path, found), tags)
    languages = [default]
    # A translation is checked against these two files, so a mistake in them would be blamed on it too.
    has_mistake = any(each.severity is Severity.ERROR for each in found[earlier:])
    for path in () if has_mistake else translations(reader, default_path):
        own: list[Diagnostic] = []
        try:
            problems = problems_of(path, own)
            language = parse_language(problems, tags, default)
            problems.stop_on_errors()
        except InputError as error:
            first = next(each for each in error.diagnostics if each.severity is Severity.ERROR)
            found.append(first._replace(severity=Severity.WARNING, message=f"{first.message}, so the file is ignored"))
            continue
        _drop_mismatches(language, default, problems)
        languages.append(language)
        found += own
    return Languages(wanted, default, _by_id(languages, found), paths)


def find_file(reader: Reader, name: str) -> str | None:
    try:
        return reader.find(name)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError.at(Location(name), f"cannot find the file: {error.strerror}") from error


def translations(reader: Reader, default_path: str) -> Iterator[str]:
    folder, default_name = os.path.split(default_path)
    for name in reader.names_in(folder):
        if name.lower().endswith(".lng") and name.lower() != default_name.lower() and not name.startswith("."):
            yield os.path.join(folder, name)


def _drop_mismatches(language: Language, default: Language, problems: Problems) -> None:
    for name, at in language.obsolete.items():
        hint = "Remove it, or add it there."
        if len(language.obsolete) <= _FEW_OBSOLETE:
            hint = did_you_mean(name, default.phrases.keys() - language.phrases.keys(), hint)
        problems.warn(f"`{name}` is not in `{default.source.name}`, and is ignored", at, hint)

    def matches(name: str, phrase: Phrase) -> bool:
        if phrase.sizes != default.phrases[name].sizes:
            hint = f"Use the same codes for values as `{default.source.name}` does."
            problems.warn(f"`{name}` has other parameters than the original, and is ignored", phrase.at, hint)
        return phrase.sizes == default.phrases[name].sizes

    language.phrases = {name: phrase for name, phrase in language.phrases.items() if matches(name, phrase)}
    for name, cases in language.case_phrases.items():
        language.case_phrases[name] = {case: phrase for case, phrase in cases.items() if matches(name, phrase)}


def _by_id(languages: list[Language], found: list[Diagnostic]) -> dict[int, Language]:
    by_id: dict[int, Language] = {}
    for language in languages:
        place = language.source.locate(0)
        if language.id is None:
            message = "the file has no `##grflangid`, so it serves no language of its own"
            found.append(Diagnostic(Severity.WARNING, message, place, "English is `##grflangid 0x01`."))
        elif language.id in by_id:
            message = f"`{by_id[language.id].source.name}` has the same `##grflangid`"
            # nmlc passes over a name that ends like the default file's, such as `old_english.lng`.
            is_copy = language.source.name.endswith(os.path.basename(languages[0].source.name))
            severity, message = (
                (Severity.WARNING, f"{message}, so this is ignored") if is_copy else (Severity.ERROR, message)
            )
            found.append(Diagnostic(severity, message, place, "Each language has one file."))
        else:
            by_id[language.id] = language
    return dict(sorted(by_id.items()))
