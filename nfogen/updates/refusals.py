"""The reasons not to give an update to players."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nfogen.compare.changes import Difference
from nfogen.diagnostics import Diagnostic, Location, Related, Severity
from nfogen.loader.header import Header
from nfogen.spec.describe import quoted
from nfogen.updates.verdict import OLDEST_VERSION, SavedGames, breaks, described, saved_games

_MAX_LISTED = 10


class Update(NamedTuple):
    """Two releases and their differences. `locate_field` takes the name of a field of the new `grf` block."""

    old: Header
    new: Header
    differences: Sequence[Difference]
    sampled: Sequence[str]
    locate: Callable[[Difference], Location | None]
    locate_field: Callable[[str], Location]

    @property
    def next_version(self) -> int:
        return max(self.new.version, self.old.version + 1)

    @property
    def admits_older(self) -> range:
        """The versions whose saved games the old release kept out, and the new one lets in."""
        return range(self.new.min_compatible_version, self.old.min_compatible_version)


def check_update(update: Update) -> Iterator[Diagnostic]:
    """An error for each reason to refuse, and a warning for what may be a slip."""
    verdict = saved_games(update.differences, update.sampled)
    if update.old.grf_id != update.new.grf_id:
        yield _other_id(update, Severity.WARNING if verdict is SavedGames.KEPT_OUT else Severity.ERROR)
        return
    if update.new.version <= update.old.version:
        yield _version_not_higher(update)
    harmful = [each for each in breaks(update.differences) if each.aspect != "version"]
    if harmful and verdict is SavedGames.BROKEN:
        yield _breaks(update, harmful)
    if verdict is SavedGames.UNKNOWN:
        message = "nfogen could not judge all of this update, so it may break saved games"
        hint = f"Try it on a saved game, or set `{OLDEST_VERSION}: {update.next_version};` to keep it out of them."
        yield Diagnostic(Severity.WARNING, message, update.locate_field(OLDEST_VERSION), hint)
    if older := update.admits_older:
        message = f"games saved with version {older.start} can load this release, although the last one kept them out"
        hint = f"Set `{OLDEST_VERSION}: {older.stop};` again."
        yield Diagnostic(Severity.WARNING, message, update.locate_field(OLDEST_VERSION), hint)


def _other_id(update: Update, severity: Severity) -> Diagnostic:
    old_id = quoted(update.old.grf_id)
    message = f"the last release has the GRF ID {old_id}, so saved games and BaNaNaS take this for another set"
    hint = f"For an update, set `grfid: {old_id};`. For a new set, leave out `--previous`."
    return Diagnostic(severity, message, update.locate_field("grfid"), hint)


def _version_not_higher(update: Update) -> Diagnostic:
    place, hint = update.locate_field("version"), f"Set `version: {update.next_version};`."
    if not update.differences and not update.sampled:
        message = "the set and its `version` are those of the last release, so players get nothing new"
        return Diagnostic(Severity.WARNING, message, place, hint)
    old, new = update.old.version, update.new.version
    if new < old:
        message = f"`version` is {new}, below the last release's {old}, so the game would not take this as an update"
    else:
        changed = "has changed" if update.differences else "may have changed"
        message = f"the set {changed}, but `version` is still {old}, so the game could not tell which file is newer"
    return Diagnostic(Severity.ERROR, message, place, hint)


def _breaks(update: Update, harmful: Sequence[Difference]) -> Diagnostic:
    place, version = update.locate_field(OLDEST_VERSION), update.next_version
    count = "1 change breaks" if len(harmful) == 1 else f"{len(harmful)} changes break"
    message = f"{count} games saved with version {update.old.version}, and `{OLDEST_VERSION}` still lets them load this"
    related = tuple(
        Related(update.locate(each) or place, f"{described(each)}. For players: {each.breaks_saves}")
        for each in harmful[:_MAX_LISTED]
    )
    both = f"`version: {version};` and " if update.new.version < version else ""
    hint = f"Set {both}`{OLDEST_VERSION}: {version};`, so that saved games stay on the old release. Or undo the change."
    if len(harmful) > _MAX_LISTED:
        hint += f" `nfogen diff` lists the other {len(harmful) - _MAX_LISTED}."
    return Diagnostic(Severity.ERROR, message, place, hint, related)
