"""A new language file, for a translator to fill in."""

import os
from collections.abc import Iterator, Sequence

from nfogen.diagnostics import InputError, Location
from nfogen.spec.grammar import GRAMMARS
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.text import plural_form, plural_forms
from nfogen.syntax.lang import Language
from nfogen.translating.progress import Progress

_EXAMPLES = 4
_NUMBERS_TRIED = (*range(1, 200), 0)


def start_translation(number: int, original: Language, existing: Sequence[Progress]) -> tuple[str, bytes]:
    """The path and the bytes of a file for this language. Raises `InputError` if the language has a file."""
    name = LANGUAGE_NAMES[number]
    path = os.path.join(os.path.dirname(original.source.name), f"{name}.lng")
    files = {original.source.name: original.id} | {each.file: each.id for each in existing}
    for file, its_number in files.items():
        if its_number == number or file.lower() == path.lower():
            message = f"there is a file for {name} already, so nothing was written"
            raise InputError.at(Location(file), message, f"`nfogen translations {name}` lists what it lacks.")
    return path, "".join(f"{line}\n" for line in (*_header(number), *_strings(original))).encode()


def _header(number: int) -> Iterator[str]:
    grammar = GRAMMARS[number]
    yield f"##grflangid 0x{number:02X}"
    yield f"##plural {grammar.plural}"
    if grammar.genders:
        yield f"##gender {' '.join(grammar.genders)}"
    if grammar.cases:
        yield f"##case {' '.join(grammar.cases)}"
    yield ""
    yield "# Copy a string onto the line below it, without the `#`, and translate the text after the `:`."
    yield "# Keep codes such as {COMMA}. A string that you leave out is shown in the original language."
    yield f"# {{P ...}} takes {plural_forms_text(grammar.plural)}."
    yield "# Save this file as UTF-8."


def plural_forms_text(rule: int) -> str:
    """How many forms a plural rule has, and some numbers for each."""
    if plural_forms(rule) == 1:
        return "one form"
    examples = []
    for form in range(plural_forms(rule)):
        numbers = [str(each) for each in _NUMBERS_TRIED if plural_form(rule, each) == form]
        examples.append("for " + ", ".join(numbers[:_EXAMPLES]) + (" and so on" if numbers[_EXAMPLES:] else ""))
    return f"{len(examples)} forms: {'; '.join(examples)}"


def _strings(original: Language) -> Iterator[str]:
    for phrase in original.phrases.values():
        yield ""
        yield "# " + original.source.locate(phrase.at).text.lstrip("\ufeff \t")
