"""`nfogen diff` as a function."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.api.inputs import InputGrf, Path, input_options, read_input
from nfogen.compare.changes import Difference
from nfogen.compare.sets import Comparison, compare
from nfogen.diagnostics import Diagnostic, Location
from nfogen.loader.game import Game
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS
from nfogen.updates.verdict import saved_games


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


class _DiffItems(NamedTuple):
    verdict: str
    changes: tuple[Change, ...]
    scenarios: int
    sampled: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


class Diff(_DiffItems):
    """`verdict` is "same", "different" or "unknown". `sampled` names what was not tried at every value.

    `saved_games` is "safe", "broken", "kept-out" or "unknown". `summary` is the draft of a changelog, and
    `page` has the files of a web page by their paths, if they were asked for.
    """

    saved_games: str = "unknown"
    summary: str | None = None
    page: Mapping[str, bytes] | None = None


def diff(
    old: Path,
    new: Path,
    *,
    target: str = DEFAULT_TARGET,
    budget: int | None = None,
    summary: bool = False,
    html: bool = False,
    baseset: bool | Path = True,
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Diff:
    """Compare two GRFs or sources by behaviour, in at most `budget` scenarios.

    `html` draws the changes as a page, on the `baseset` as for `preview`. Raises `InputError` for a file that cannot be
    read.
    """
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    compared = compare_inputs(read_input(old, options), read_input(new, options), target, budget)
    result = as_diff(compared, summary)
    if html:
        from nfogen.api.diff_page import make_diff_page
        from nfogen.api.preview import find_base_set

        result.page = make_diff_page(compared, find_base_set(baseset))
    return result


def as_diff(compared: "Compared", summary: bool) -> Diff:
    found = compared.found
    verdict = "same" if found.same else "different" if found.judged else "unknown"
    result = Diff(
        verdict,
        compared.changes,
        found.scenarios,
        compared.sampled,
        (*compared.old.diagnostics, *compared.new.diagnostics),
    )
    result.saved_games = compared.saved_games
    result.summary = compared.changelog() if summary else None
    return result


class Compared(NamedTuple):
    """Two files that were read and compared."""

    old: InputGrf
    new: InputGrf
    target: str
    found: Comparison

    @property
    def differences(self) -> tuple[Difference, ...]:
        return self.found.differences

    @property
    def sampled(self) -> tuple[str, ...]:
        return self.found.uncovered

    @property
    def saved_games(self) -> str:
        return saved_games(self.differences, self.sampled).value

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(map(self._change, self.differences))

    def locate(self, difference: Difference) -> Location | None:
        change = self._change(difference)
        return change.new or change.old

    def changelog(self) -> str:
        from nfogen.updates.changelog import draft_changelog

        return draft_changelog(self.differences, self.sampled, self.loaded(self.old), self.loaded(self.new))

    def loaded(self, side: InputGrf) -> Game:
        """One of the two, as a game with the default settings has it."""
        return Loader([side.contents], lenient=True).load(Scenario(target=TARGETS[self.target]))

    def _change(self, each: Difference) -> Change:
        return Change(
            each.subject,
            each.aspect,
            each.change,
            each.when,
            each.breaks_saves or None,
            each.judged,
            each.old and self.old.location_of(each.old),
            each.new and self.new.location_of(each.new),
        )


def compare_inputs(old: InputGrf, new: InputGrf, target: str, budget: int | None = None) -> Compared:
    return Compared(old, new, target, compare(old.contents, new.contents, target, budget))
