"""Choosing a set of base graphics, and reading the sprites that tiles use."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nfogen.diagnostics import InputError, Location
from nfogen.files.reader import Reader
from nfogen.grf.container import read_container
from nfogen.grf.content import Content, read_contents
from nfogen.loader.scenarios.inputs import CLIMATE, Scenario
from nfogen.loader.stages import Loader
from nfogen.previewer.baseset.defaults import BASE_SLOTS, Slot, depot_has_track, replaced_slots, replacements
from nfogen.previewer.baseset.find import CLIMATE_FILES, Candidate, candidates_in, described_by, usual_folders
from nfogen.spec.palettes import DOS, WINDOWS

_GAME_GRF = "openttd.grf"  # It comes with the game, and fills the gaps of older base sets.
_SEARCH_DEPTH = 3
_HINT = "Name the base set's `.obg` or `.tar` file, or a folder that holds one. Unpack a `.zip` first."

# The base sprites that each climate's file replaces, in the order in which it holds them.
_CLIMATE_RANGES = {
    "arctic": """F67-F9F AAD-AB0 83A-845 FA0-FC9 43F-45E 566-56D 945-94C 3ED-40C 515-51C 55A-561 534-546 93D-944 955-95C
        FDD-FEC 87D-883 A2B-A39 497-4B0 572-575 94D-954 818-81D 3DE-3EB 1212""",
    "tropical": """F67-F9F AAD-AB0 FA0-FC9 43F-45E 566-56D 945-94C 3ED-40C 515-51C 55A-561 547-559 93D-944 955-95C
        FDD-FEC 87D-883 A2B-A39 497-4B0 572-575 94D-954 5AE-5AF 118D-11D8 534-546 40D-426 45F-478 4B1-4CA 95D-97C
        3DE-3EB 562-565 56E-571 57A-57D 83A-845 FF5 FF8 1212""",
    "toyland": """F54-F9F FDD-FE5 FEC FA0-FC9 818-81D 521-546 57E-57F 3ED-40C 43F-45E 491-4B0 A48 4FB-50A 55A-561
        566-56D 572-579 427-42C 479-47E 4CB-4D0 4EF-4FA E9D-ECC F3D-F40 B59-B60 E5D-E6C A49-A59 A63-A68 A5A-A62 A78-A83
        A69-A77 A84-AA3 AA7-AAC A2B-A47 3DE-3EB 47F-488 4D1-4DA 42D-436 515-51C 580-585 C14-CB3 AAD-AB0 AB5-B00 B69-B70
        B61-B68 BC9-BD0 BD9-BE0 BA9-BB0 BC1-BC4 2D0 AA5-AA6 50F 2EA 2ED-2EE 512-513 4EB-4EE 4E7-4EA 985-A28 10E4-1133
        93D-95C 97D-984 7DA 2E6 1 E54 51F-520 514 511 322""",
}


class BaseSprite(NamedTuple):
    content: Content
    palette: str
    file: str
    entry: int


class BaseSet(NamedTuple):
    name: str
    climates: list[dict[Slot, BaseSprite]]
    depot_has_track: bool
    paths: list[str]  # The files on disk that it comes from.


def installed_base_set() -> BaseSet | None:
    """The newest OpenGFX that can be read, or else any other whole set."""
    folders = usual_folders()
    candidates = [each for folder in folders for each in candidates_in(folder, _SEARCH_DEPTH)]
    for candidate in sorted(candidates, key=lambda each: each.rank, reverse=True):
        with suppress(InputError):
            return _read(candidate, folders)
    return None


def named_base_set(name: str) -> BaseSet:
    """The base set at a path that the user gave. Raises `InputError`."""
    path = Path(name)
    if not os.path.exists(path):
        raise InputError.at(Location(name), "there is no such file or folder", _HINT)
    if path.suffix.lower() == ".obg":
        candidates = list(described_by(path))
    else:
        candidates = list(candidates_in(path, _SEARCH_DEPTH + 1))
    if not candidates:
        raise InputError.at(Location(name), "there is no whole set of base graphics here", _HINT)
    best = max(candidates, key=lambda each: each.rank)
    return _read(best, [Path(best.path), Path(best.path).parent, *usual_folders()])


def _role_contents(candidate: Candidate, role: str) -> list[Content]:
    name = candidate.names[role]
    return _contents(os.path.join(candidate.path, name), candidate.files[name.lower()])


def _contents(path: str, read: Callable[[], bytes]) -> list[Content]:
    try:
        container = read_container(read())
    except OSError as error:
        raise InputError.at(Location(path), f"cannot read the file: {error.strerror}") from error
    if damage := container.damage:
        raise InputError.at(Location(path, sprite=damage.sprite), damage.message, "Install the base set again.")
    return read_contents(container)


def _numbers(ranges: str) -> Iterator[int]:
    for first, _, last in (each.partition("-") for each in ranges.split()):
        yield from range(int(first, 16), int(last or first, 16) + 1)


def _read(candidate: Candidate, folders: Sequence[Path]) -> BaseSet:
    palette = DOS if candidate.metadata.get("palette", "").upper().startswith(DOS) else WINDOWS

    def numbered(role: str, ranges: str) -> dict[Slot, BaseSprite]:
        return {
            (None, number): BaseSprite(content, palette, candidate.names[role], entry)
            for entry, (number, content) in enumerate(
                zip(_numbers(ranges), _role_contents(candidate, role), strict=False)
            )
            if (None, number) in BASE_SLOTS
        }

    extras = [(candidate.names["extra"], _role_contents(candidate, "extra"), palette)]
    if found := next((folder / _GAME_GRF for folder in folders if os.path.isfile(folder / _GAME_GRF)), None):
        extras.insert(0, (_GAME_GRF, _contents(str(found), partial(Reader().read_bytes, str(found))), DOS))
    paths = [*candidate.paths, *([str(found)] if found else ())]
    loader = Loader([contents for _, contents, _ in extras], lenient=True)
    temperate, climates, has_track = numbered("base", "0-FFFF"), [], False
    for climate, role in enumerate(CLIMATE_FILES):
        sprites = temperate | (numbered(role, _CLIMATE_RANGES[role]) if role else {})
        for block in replacements(loader.load(Scenario({CLIMATE: climate}))):
            file, contents, colours = extras[block.place.grf]
            sprites |= {
                slot: BaseSprite(contents[n], colours, file, n) for slot, n in replaced_slots(block, BASE_SLOTS)
            }
            has_track = has_track if (answer := depot_has_track(block)) is None else answer
        climates.append(sprites)
    return BaseSet(candidate.metadata.get("name", "the base set"), climates, has_track, paths)
