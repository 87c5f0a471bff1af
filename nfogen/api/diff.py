"""`nfogen diff` as a function."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.api.inputs import Path, input_options, read_input
from nfogen.compare.sets import compare
from nfogen.diagnostics import Diagnostic, Location
from nfogen.spec.targets import DEFAULT_TARGET


class Change(NamedTuple):
    """Such as subject "road type ROAD", aspect "speed_limit" and change "80 km/h -> 90 km/h".

    `when` has the conditions of one game in which it shows, if it does not by default. `breaks_saves` says why it does,
    or is None. `judged` is False for records that differ in ways that nfogen cannot judge.
    """

    subject: str
    aspect: str
    change: str
    when: tuple[str, ...]
    breaks_saves: str | None
    judged: bool
    old: Location | None
    new: Location | None


class Diff(NamedTuple):
    """`verdict` is "same", "different" or "unknown". `sampled` names what was not tried at every value."""

    verdict: str
    changes: tuple[Change, ...]
    scenarios: int
    sampled: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


def diff(
    old: Path,
    new: Path,
    *,
    target: str = DEFAULT_TARGET,
    budget: int | None = None,
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Diff:
    """Compare two GRFs or sources by behaviour, in at most `budget` scenarios.

    Raises `InputError` for a file that cannot be read.
    """
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    before, after = read_input(old, options), read_input(new, options)
    found = compare(before.contents, after.contents, target, budget)
    changes = tuple(
        Change(
            each.subject,
            each.aspect,
            each.change,
            each.when,
            each.breaks_saves or None,
            each.judged,
            each.old and before.location_of(each.old),
            each.new and after.location_of(each.new),
        )
        for each in found.differences
    )
    verdict = "same" if found.same else "different" if found.judged else "unknown"
    sampled = found.sampled + (("the variables that switches compute with",) if found.states_sampled else ())
    return Diff(verdict, changes, found.scenarios, sampled, (*before.diagnostics, *after.diagnostics))
