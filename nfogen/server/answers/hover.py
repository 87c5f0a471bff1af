"""What the name under the mouse means, in Markdown."""

import os
from collections.abc import Iterator, Sequence

from nfogen.compiler.names.meanings import OF_THE_LANGUAGE, Meaning, NameKind
from nfogen.server.answers.cursor import GRAPHICS, SWITCHES, Cursor
from nfogen.server.answers.descriptions import code_block, describe, number_text
from nfogen.server.answers.pictures import picture_of
from nfogen.server.model.index import Index, Mention
from nfogen.server.model.paths import is_language_file

_MAX_PARTS = 4  # Meanings or expansions of one place.
_RULE = "\n\n---\n\n"
_VALUE_WORDS = {NameKind.CONSTANT: "Value", NameKind.ITEM: "ID", NameKind.LABEL: "Index"}


def hover_for(mentions: Sequence[Mention], index: Index, with_pictures: bool) -> str:
    """The text for a place that the index knows."""
    meanings = list(dict.fromkeys(each.meaning for each in sorted(mentions, key=lambda each: not each.is_spelled)))
    expansions = list(dict.fromkeys(each.expansion.text for each in mentions if each.expansion))
    if not expansions:
        return _RULE.join(filter(None, (describe_any(each, index, with_pictures) for each in meanings[:_MAX_PARTS])))
    title = (
        "Expands to" if len(expansions) == 1 else f"Expands in {len(expansions)} ways, since the file is included often"
    )
    parts = ["\n\n".join([f"Macro `{meanings[0].name}`. {title}:", *map(code_block, expansions[:_MAX_PARTS])])]
    named = [each for each in meanings if each.name in expansions[:1] and each.kind is not NameKind.MACRO]
    return _RULE.join(filter(None, [*parts, *(describe_any(each, index, with_pictures) for each in named[:1])]))


def hover_by_place(cursor: Cursor, name: str, with_pictures: bool) -> str:
    """The text for a name that the index lacks: one on a line that has just changed, or in an unused macro."""
    if cursor.place.in_comment or cursor.place.in_string or name in cursor.arguments:
        return ""
    texts = (describe_any(each, cursor.index, with_pictures) for each in _likely_meanings(cursor, name))
    return next(filter(None, texts), "")


def _likely_meanings(cursor: Cursor, name: str) -> Iterator[Meaning]:
    place, features = cursor.place, [each.number for each in cursor.features]
    yield Meaning(NameKind.MACRO, name)
    if not place.words and (place.block in ("property", *GRAPHICS) or (place.directive and not place.blocks)):
        kinds = [NameKind.ENTRY] if place.block in GRAPHICS else [NameKind.PROPERTY, NameKind.ENTRY]
        yield from (Meaning(kind, name, feature) for kind in kinds for feature in features)
    if cursor.around(*SWITCHES, *GRAPHICS, "spritelayout", "produce") or place.directive:
        kind = NameKind.PARENT_VARIABLE if cursor.reads_parent else NameKind.VARIABLE
        yield from (Meaning(kind, name, feature) for feature in features)
    yield from (each for each in cursor.index.declared if each.name == name and each.kind is not NameKind.ARGUMENT)
    yield from (Meaning(NameKind.BUILT_IN, name), Meaning(NameKind.FUNCTION, name))


def describe_any(meaning: Meaning, index: Index, with_pictures: bool) -> str:
    if meaning.kind in OF_THE_LANGUAGE:
        return describe(meaning)
    if not (thing := index.declared.get(meaning)):
        return ""
    if meaning.kind is NameKind.STRING:
        return f"{code_block(thing.head, 'text')}\n\n{_languages_of(meaning, index)}"
    if meaning.kind in (NameKind.SETTING, NameKind.LABEL, NameKind.SPRITE_LABEL, NameKind.ARGUMENT):
        owner = f" of\n\n{code_block(thing.head)}" if meaning.kind is NameKind.ARGUMENT else ""
        parts = [code_block(meaning.name), f"{meaning.kind.value.capitalize()}{owner}"]
    else:
        parts = [code_block(thing.head)]
    if thing.value.lstrip("-").isdigit():
        parts.append(f"{_VALUE_WORDS[meaning.kind]}: {number_text(int(thing.value))}")
    elif thing.value:
        parts.append(f"Value:\n\n{code_block(thing.value)}")
    if thing.sprites:
        parts.append("1 sprite" if thing.sprites == 1 else f"{thing.sprites} sprites")
        parts.append(picture_of(thing.cuts, index.folders) if with_pictures else "")
    return "\n\n".join(filter(None, parts))


def _languages_of(string: Meaning, index: Index) -> str:
    languages = {key: file for key, file in index.files.items() if is_language_file(file.path)}
    having = {path for path, _ in index._replace(files=languages).mentions_of([string])}
    lacking = [os.path.basename(file.path) for file in languages.values() if file.path not in having]
    if not lacking:
        return "Every language file has it." if len(languages) > 1 else "String"
    return f"Not translated in:\n\n{code_block(', '.join(lacking), 'text')}"
