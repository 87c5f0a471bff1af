"""The order of vehicles in the purchase list."""

from collections.abc import Collection

from nfogen.loader.game import Game, Stage
from nfogen.spec.rows import Feature


def first_moved(old: Game, new: Game, feature: Feature, numbers: Collection[int]) -> object:
    """The ID from which the two lists of these vehicles differ, or None."""
    moves = _moves(old, feature), _moves(new, feature)
    if moves[0] == moves[1]:
        return None
    before, after = (_order({*numbers, *range(feature.first_free_id)}, each) for each in moves)
    return next((second for first, second in zip(before, after, strict=True) if first != second), None)


def _moves(game: Game, feature: Feature) -> list[tuple[int, object]]:
    given = (value for value in game.grfs[0].given[Stage.ACTIVATION] if value.feature == feature.number)
    return [(value.id, value.stored) for value in given if value.row.number == feature.sort_property]


def _order(numbers: Collection[int], moves: list[tuple[int, object]]) -> list[object]:
    order: list[object] = [*sorted(numbers)]
    for number, before in moves:
        if before != number and before in order and number in order:
            order.remove(number)
            order.insert(order.index(before), number)
    return order
