"""The draft of a changelog, as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nfogen.compare.changes import Difference
from nfogen.diagnostics.words import counted
from nfogen.loader.game import Game
from nfogen.loader.strings import plain
from nfogen.updates.events import (
    CHANGED,
    DETAILS,
    THE_SET,
    ChangelogEvent,
    ChangelogSection,
    find_events,
    translated_languages,
)
from nfogen.updates.verdict import SavedGames, saved_games

_MAX_CHANGE_LINES = 12
_MAX_NAMED = {ChangelogSection.ADDED: 8, ChangelogSection.REMOVED: 8, ChangelogSection.CHANGED: 2}
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@$]|^[-+]|(?<=\d)[.)](?= |$)")
SAVED_GAMES = {
    SavedGames.SAFE: "Saved games can be updated to this release.",
    SavedGames.BROKEN: "This release breaks saved games. Use it only for new games.",
    SavedGames.KEPT_OUT: "This release is for new games. Saved games stay on the old one.",
    SavedGames.UNKNOWN: "Whether saved games can be updated to this release was not fully checked.",
}


def draft_changelog(differences: Sequence[Difference], sampled: Sequence[str], old: Game, new: Game) -> str:
    """`old` and `new` are the releases as loaded by default."""
    header = new.grfs[0].header
    events = list(dict.fromkeys(find_events(differences, old, new)))
    lines = {section: _arrivals([each for each in events if each.section is section]) for section in ChangelogSection}
    lines[ChangelogSection.CHANGED] = [
        *_changes([each for each in events if each.section is ChangelogSection.CHANGED]),
        *_other_lines(differences, sampled),
    ]
    blocks = [f"### {section}\n" + "\n".join(f"- {line}" for line in own) for section, own in lines.items() if own]
    nothing = "No change that players would see was found."
    title = f"## {_escaped(plain(header.name))} (version {header.version})"
    return "\n\n".join((title, *(blocks or [nothing]), SAVED_GAMES[saved_games(differences, sampled)])) + "\n"


def _escaped(text: str) -> str:
    """A set's own text, so that Markdown shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _listed(words: Sequence[str], link: str = "and") -> str:
    *others, last = words
    if any("," in each for each in words):
        return "; ".join(words)
    return f"{', '.join(others)} {link} {last}" if others else last


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if noun.endswith("aircraft") else counted(count, noun)


def _names(events: Sequence[ChangelogEvent]) -> list[str]:
    return list(dict.fromkeys(_escaped(each.item.name) for each in events if each.item.name))


def _arrivals(events: Sequence[ChangelogEvent]) -> list[str]:
    by_noun: dict[str, list[ChangelogEvent]] = defaultdict(list)
    for each in events:
        by_noun[each.item.noun].append(each)
    lines = []
    for noun, own in by_noun.items():
        names, limit = _names(own), _MAX_NAMED[own[0].section]
        if len(names) > limit:
            names = [*names[:limit], "more"]
        lines.append(_counted(len(own), noun) + (f": {_listed(names)}" if names else ""))
    return lines


def _changes(events: Sequence[ChangelogEvent]) -> list[str]:
    """A line for each group of items to which the same happened. If those are too many, the smallest share lines."""
    groups = _groups(events)
    if len(groups) > _MAX_CHANGE_LINES:
        groups = _groups(_without_mixed_directions(events))
    nouns = list(dict.fromkeys(each.item.noun for each in events))
    groups.sort(key=lambda group: -len({each.key for each in group if each.topic != DETAILS}))
    kept = len(groups)
    while kept and kept + len({group[0].item.noun for group in groups[kept:]}) > _MAX_CHANGE_LINES:
        kept -= 1
    lines = []
    for noun in nouns:
        lines += [f"{_who(group)}: {_what(group)}" for group in groups[:kept] if group[0].item.noun == noun]
        if rest := [each for group in groups[kept:] for each in group if each.item.noun == noun]:
            lines.append(f"{_who(rest)}: changes to {_listed(_topics(rest), 'or')}")
    return lines


def _groups(events: Sequence[ChangelogEvent]) -> list[list[ChangelogEvent]]:
    by_change: dict[tuple[str, str, str], list[ChangelogEvent]] = defaultdict(list)
    for each in events:
        by_change[each.item.noun, each.topic, each.verb].append(each)
    by_items: dict[frozenset[str], list[ChangelogEvent]] = defaultdict(list)
    for own in by_change.values():
        by_items[frozenset(each.key for each in own)] += own
    return list(by_items.values())


def _without_mixed_directions(events: Sequence[ChangelogEvent]) -> list[ChangelogEvent]:
    verbs: dict[tuple[str, str], set[str]] = defaultdict(set)
    for each in events:
        verbs[each.item.noun, each.topic].add(each.verb)
    return [
        each._replace(verb=CHANGED, values="") if len(verbs[each.item.noun, each.topic]) > 1 else each
        for each in events
    ]


def _who(events: Sequence[ChangelogEvent]) -> str:
    item, count, names = events[0].item, len({each.key for each in events}), _names(events)
    if item == THE_SET:
        return "The set"
    if count > _MAX_NAMED[ChangelogSection.CHANGED] or len(names) < count:
        return _counted(count, item.noun)
    return f"{item.noun.capitalize()}{'s' if count > 1 else ''} {_listed(names)}"


def _topics(events: Sequence[ChangelogEvent]) -> list[str]:
    return sorted(dict.fromkeys(each.topic for each in events), key=lambda topic: topic == DETAILS)


def _what(events: Sequence[ChangelogEvent]) -> str:
    by_ending: dict[str, list[str]] = defaultdict(list)
    for topic in _topics(events):
        own = [each for each in events if each.topic == topic]
        shared_values = own[0].values if len({each.values for each in own}) == 1 else ""
        by_ending[own[0].verb + shared_values].append(topic)
    return "; ".join(f"{_listed(topics)} {ending}" for ending, topics in by_ending.items())


def _other_lines(differences: Sequence[Difference], sampled: Sequence[str]) -> Iterator[str]:
    languages = dict.fromkeys(name for each in differences for name in translated_languages(each))
    if names := [_language_title(name) for name in sorted(languages, key=lambda name: name == "others")]:
        yield f"Translations: {_listed(names)}"
    if unjudged := dict.fromkeys(_escaped(each.aspect or each.subject) for each in differences if not each.judged):
        yield f"More that nfogen cannot describe: {_listed(list(unjudged))}"
    if sampled:
        yield "Perhaps more, since nfogen could not try every case"


def _language_title(name: str) -> str:
    return name if name == "others" else " ".join(word[0].upper() + word[1:] for word in name.split("_"))
