"""Comments that ignore or re-grade the findings of their line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Severity, Source, did_you_mean
from nfogen.linter.engine.config import IGNORE
from nfogen.linter.engine.registry import BAD_COMMENT, all_rules

EVERY_RULE = ""
_MARK = "nfogen:"
_VERBS = (IGNORE, *Severity)
_COMMENT = re.compile(rf"(?://|/\*|^\s*#).*?\b{_MARK}")
_ORDER = re.compile(rf"[\s,]*({'|'.join(_VERBS)})(?:\s*\[([^\]]*)\]|(?=\s*(?:\*/|$)))")
_WORD = re.compile(r"[^\s,]+")
_FIRST_WORDS = re.compile(r"[\s,]*(?P<verb>[\w-]+)(?:(?P<bracket>\s*\[)|(?P<end>\s*(?:\*/|$))|\W+(?P<next>[\w-]+))")
_FORM = f"Write `{_MARK} {IGNORE}[rule]`. In place of `{IGNORE}` it may say `error`, `warning` or `note`."


class _Comment(NamedTuple):
    orders: list[re.Match[str]]
    rest: int  # Where the text after the last order starts.


def comment_orders(line: str) -> dict[str, str]:
    """What a line's comment asks for each rule, or for `EVERY_RULE`: `IGNORE` or a severity."""
    comment = _comment(line)
    return {
        rule: order[1]
        for order in (comment.orders if comment else ())
        for rule in ([EVERY_RULE] if order[2] is None else _WORD.findall(order[2]))
    }


def bad_comments(source: Source) -> Iterator[Diagnostic]:
    """A finding for each part of a file's comments that is meant for lint, but does nothing."""
    if _MARK not in source.text:
        return
    start, severity = 0, all_rules()[BAD_COMMENT].severity
    for line in source.text.split("\n"):
        for column, message, hint in _mistakes(line):
            found = Diagnostic(severity, message, source.underline(start + column, message), hint, (), BAD_COMMENT)
            yield found.with_fixes(source.suggested_fixes(start + column, message, hint))
        start += len(line) + 1


def _comment(line: str) -> _Comment | None:
    found = _COMMENT.search(line) if _MARK in line else None
    if found is None:
        return None
    orders, at = [], found.end()
    while order := _ORDER.match(line, at):
        orders.append(order)
        at = order.end()
    return _Comment(orders, at)


def _mistakes(line: str) -> Iterator[tuple[int, str, str]]:
    """The column, message and hint of each."""
    comment = _comment(line)
    if comment is None:
        return
    for order in (each for each in comment.orders if each[2] is not None):
        for name in _WORD.finditer(line, *order.span(2)):
            if name[0] not in all_rules():
                hint = did_you_mean(name[0], all_rules(), "`nfogen explain` lists the rules.")
                yield name.start(), f"this comment names `{name[0]}`, but there is no such rule", hint
    words = _FIRST_WORDS.match(line, comment.rest)
    if words and _looks_like_an_order(words):
        yield words.start("verb"), "lint cannot read this comment, so it does nothing", _FORM


def _looks_like_an_order(words: re.Match[str]) -> bool:
    """Whether unread text is a slip, as opposed to a remark such as "nfogen: ignore this one day"."""
    if words["end"] is not None:
        return bool(get_close_matches(words["verb"].lower(), _VERBS, cutoff=0.8))
    return bool(words["bracket"]) or words["next"] in all_rules()
