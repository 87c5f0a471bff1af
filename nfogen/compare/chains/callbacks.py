"""Asking two chains everything that a feature's rows say the game asks."""

from collections.abc import Iterator
from functools import cache

from nfogen.chains.nodes import Chain, Read
from nfogen.chains.variables import Situation
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference
from nfogen.spec.operations import PROPERTY_CALLBACK, SwitchVariable
from nfogen.spec.rows import Answer, Callback, Feature

_GRAPHICS = Callback("", 0, Answer.GRAPHICS)


def compare_answers(
    layers: LayerComparison,
    names: tuple[str, str],
    situation: Situation,
    flags: int,
    chains: tuple[Chain | None, Chain | None],
) -> Iterator[Difference]:
    """The differences in the graphics, and in each callback that `flags` switches on.

    `names` are the subject, and the words that follow a callback's name.
    """
    subject, suffix = names
    for row, question, given in questions(situation):
        if row.flag is None or flags >> row.flag & 1:
            aspect = f"callback {row.name}" if row.name else "graphics"
            yield from layers.compare((subject, aspect + suffix), question, chains, given)


@cache
def questions(situation: Situation) -> list[tuple[Callback, Question, dict[Read, int]]]:
    """All that the game may ask in a situation, graphics first, each with the variables that it sets."""
    return [
        (
            row,
            Question(
                situation._replace(site_variables=row.site_variables), row.answer, cargo_variable=row.cargo_variable
            ),
            _given(row),
        )
        for row in _asked(situation.feature)
        if not (situation.in_purchase_list and row.answer is Answer.TRIGGER)
    ]


def _asked(feature: Feature) -> list[Callback]:
    """One row for each question, though NML may have several names for it."""
    rows = (*feature.callbacks, *feature.older_callbacks)
    return [_GRAPHICS, *reversed({(row.number, row.changes): row for row in reversed(rows)}.values())]


def _given(row: Callback) -> dict[Read, int]:
    fixed = {(int(SwitchVariable.CALLBACK), 0): row.number}
    if row.number == PROPERTY_CALLBACK:
        fixed[SwitchVariable.CALLBACK_INFO, 0] = row.changes or 0
    return fixed
