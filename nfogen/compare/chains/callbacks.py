"""Asking two chains everything that a feature's rows say the game asks."""

from collections.abc import Iterator
from functools import cache

from nfogen.chains.handlers import distinct_callbacks, given_variables
from nfogen.chains.nodes import Chain, Read
from nfogen.chains.variables import Situation
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference
from nfogen.spec.rows import Answer, Callback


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
                situation._replace(site_variables=row.site_variables, sees_others=row.sees_others),
                row.answer,
                cargo_variable=row.cargo_variable,
                first_texts=row.first_texts,
                has_message=row.has_message,
            ),
            given_variables(row),
        )
        for row in distinct_callbacks(situation.feature)
        if not (situation.in_purchase_list and row.answer is Answer.TRIGGER)
    ]
