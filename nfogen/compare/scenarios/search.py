"""Following each lead until a scenario shows a difference, or none is left that could."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from nfogen.chains.formulas import Assignment, Symbolic, all_of, domains_in, equal, negated, values_under
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.compare.changes import Difference
from nfogen.compare.scenarios.leads import Lead
from nfogen.loader.scenarios.inputs import Input

MAX_TRIES_ONCE_DIFFERENT = 3  # For a lead, when the sets are already known to differ.

# The differences in the scenario for a state, or None if it cannot tell, as when the budget is spent.
Compare = Callable[[Assignment], Sequence[Difference] | None]


class _Pursuit(NamedTuple):
    lead: Lead
    left: Symbolic  # The lead's condition, without what has been tried.
    tries: int = 0


def follow_leads(leads: Iterable[Lead], finder: Finder, compare: Compare) -> set[Input] | None:
    """Returns None if every lead was followed to its end, and else the inputs of those that were not."""
    waiting = deque(_Pursuit(lead, lead.condition) for lead in leads if lead.condition != 0)
    is_different, open_leads = bool(compare({})), []
    while waiting:
        lead, left, tries = waiting.popleft()
        try:
            state = finder.simplest(_with_most_records(lead, left, finder) if tries == 1 else left)
        except Undecided:
            open_leads.append(lead)
            continue
        if state is None:
            continue
        is_worth_a_try = tries < MAX_TRIES_ONCE_DIFFERENT or not is_different or lead.selection
        found = compare(state) if is_worth_a_try else None
        if found is None:
            open_leads.append(lead)
            continue
        is_different |= bool(found)
        is_explained = any(_explains(each, lead) for each in found)
        settled = lead.selection if is_explained else lead.context
        tried = all_of(map(equal, settled, values_under(state, *settled)))
        waiting.append(_Pursuit(lead, all_of((left, negated(tried))), tries + 1))
    names = (domain.name for lead in open_leads for domain in domains_in(lead.condition))
    return {name for name in names if isinstance(name, Input)} if open_leads else None


def _with_most_records(lead: Lead, condition: Symbolic, finder: Finder) -> Symbolic:
    """The condition, narrowed to where an item's other records run too. One of them may be what lets a change show."""
    for each in dict.fromkeys(lead.context):
        if (
            not isinstance(each, int)
            and each.extent.high == 1
            and finder.find(narrower := all_of((condition, each))) is not None
        ):
            condition = narrower
    return condition


def _explains(difference: Difference, lead: Lead) -> bool:
    if lead.entries is None:
        return True
    places = zip((difference.old, difference.new, *difference.roots), lead.entries * 2, strict=True)
    return any(place and place.entry in entries for place, entries in places)
