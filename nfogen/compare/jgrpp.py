"""What comparing two GRFs needs if one asks JGRPP for anything."""

from collections.abc import Iterable, Iterator, Sequence

from nfogen.compare.changes import Difference
from nfogen.grf.actions.texts import Chunk
from nfogen.grf.places import Place
from nfogen.loader.header import Header
from nfogen.spec.targets import JGRPP, Target

_IN_JGRPP = "the game is JGRPP"
_SUBJECT = "mappings for JGRPP"


def targets_to_load(target: Target, headers: Iterable[Header]) -> list[Target]:
    """The target, and then the patch pack if that may tell the GRFs apart in further ways."""
    return [target, JGRPP] if not target.is_jgrpp and any(each.extensions.entries for each in headers) else [target]


def only_in_jgrpp(found: Iterable[Difference], elsewhere: Sequence[Difference]) -> list[Difference]:
    """The differences in the patch pack that the target does not show, with that as their first condition."""
    topics = {each.topic for each in elsewhere}
    return [each._replace(when=(_IN_JGRPP, *each.when)) for each in found if each.topic not in topics]


def compare_mappings(old: Header, new: Header) -> Iterator[Difference]:
    """What cannot be judged: chunks whose effect is not modelled must be the same on both sides."""
    sides = old.extensions, new.extensions
    before, after = ([_as_read(chunk) for _, chunk in each.unknown] for each in sides)
    if before != after:
        in_old, in_new = (Place(0, each.unknown[0][0]) if each.unknown else None for each in sides)
        yield Difference(_SUBJECT, "", "differ in names that nfogen does not know", in_old, in_new, judged=False)
    if any(each.is_conditional for each in sides):
        in_old, in_new = (Place(0, each.entries[-1]) if each.is_conditional else None for each in sides)
        yield Difference(_SUBJECT, "", "may depend on the load-time code above them", in_old, in_new, judged=False)


def _as_read(chunk: Chunk) -> object:
    """A chunk without what the patch pack ignores: the order of its fields, and the language of its name."""
    return chunk.id, {each.id: (each.text, each.data) for each in chunk.children or ()}
