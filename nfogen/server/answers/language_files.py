"""Completion and hover in a language file."""

import re

from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.server.answers import suggestions as offer
from nfogen.server.answers.completion import Completion, matching
from nfogen.server.answers.descriptions import code_block
from nfogen.server.answers.hover import describe_any
from nfogen.server.answers.suggestions import Icon, Suggestion
from nfogen.server.model.index import Index
from nfogen.server.model.paths import is_language_file
from nfogen.spec.descriptions import STRING_CODES
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.text import CODES
from nfogen.syntax.lang import PRAGMAS


def complete_in_language(before: str, text: str, index: Index) -> Completion:
    """`before` is the cursor's line up to it, and `text` the whole file."""
    if match := re.fullmatch(r"\s*##grflangid\s+(\w*)", before):
        languages = (
            Suggestion(name, Icon.Constant, f"0x{n:02X}", text=f"0x{n:02X}") for n, name in LANGUAGE_NAMES.items()
        )
        return matching(match[1], languages)
    if match := re.fullmatch(r"\s*(##\w*)", before):
        return matching(match[1], offer.words(PRAGMAS))
    if match := re.fullmatch(r"\s*(\w*)", before):
        return matching(match[1], _lacking(text, index))
    if not before.lstrip().startswith("#") and (match := re.search(r"\{(?:\d+:)?(\w*)\Z", before)):
        codes = (Suggestion(name, Icon.Constant, STRING_CODES[name]) for name in CODES if name.isidentifier())
        return matching(match[1], [*offer.words(index.tags, Icon.Variable), *codes, *offer.words("PG")])
    return Completion("", [])


def hover_in_language(before: str, word: str, index: Index) -> str:
    """The text for a word, after the start of its line."""
    if not before.strip():
        return describe_any(Meaning(NameKind.STRING, word), index, with_pictures=False)
    if not re.search(r"\{(?:\d+:)?\Z", before):
        return ""
    return code_block(index.tags[word], "text") if word in index.tags else STRING_CODES.get(word, "")


def _lacking(text: str, index: Index) -> list[Suggestion]:
    """The strings that the default language has or the source uses, and this file lacks."""
    sources = (file for file in index.files.values() if not is_language_file(file.path))
    used = (each.meaning.name for file in sources for each in file.mentions if each.meaning.kind is NameKind.STRING)
    present = set(re.findall(r"(?m)^[ \t]*(\w+)[ \t]*:", text))
    known = (*offer.declared(index, NameKind.STRING), *offer.words(used, Icon.Text))
    return [each for each in known if each.name not in present]
