"""What BaNaNaS, the game's content service, demands of a GRF and of its upload form."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Location, Severity
from nfogen.grf.actions import Action, announced, parse_action
from nfogen.grf.actions.properties import Properties
from nfogen.grf.container import identifying_part, read_container
from nfogen.grf.content import Content
from nfogen.grf.fields import FormatError
from nfogen.loader.header import Header
from nfogen.loader.strings import plain
from nfogen.spec.features import FeatureId

# The service reads these in every record, even in one that the game always skips.
_ACTIONS_READ = frozenset((0x00, 0x01, 0x03, 0x04, 0x05, 0x08, 0x0A, 0x0F, 0x11, 0x12, 0x14))
_PROPERTY_COUNT_AT = 2
_CHECKSUM_BYTES = range(2, 5)  # After the last entry of container 1.
_FORM_BYTES = {"name": 31, "description": 511, "url": 95}
_FIELD_IN_NML = {"name": "name", "description": "desc", "url": "url"}
NOT_CHECKED = "whether the GRF ID is free or yours on BaNaNaS, and whether the version is new there"


class Form(NamedTuple):
    """What to enter in the upload form. `license` is "Custom" if the archive has one, and otherwise None."""

    name: str
    version: str
    description: str
    url: str
    license: str | None


def upload_form(header: Header, has_license: bool) -> Form:
    name, description, url = (" ".join(plain(each).split()) for each in (header.name, header.description, header.url))
    return Form(name, str(header.version), description, url, "Custom" if has_license else None)


def check_form(form: Form, locate_field: Callable[[str], Location]) -> Iterator[Diagnostic]:
    """Notes only: the form's texts need not be the GRF's."""
    for field, limit in _FORM_BYTES.items():
        if (size := len(getattr(form, field).encode())) > limit:
            message = f"the set's {field} has {size} bytes, and the upload form takes {limit}"
            yield Diagnostic(Severity.NOTE, message, locate_field(_FIELD_IN_NML[field]), "Enter a shorter one there.")


def check_grf(
    grf: bytes, contents: Sequence[Content], header: Header, locate: Callable[[int], Location]
) -> Iterator[Diagnostic]:
    """An error for each reason for which the service would refuse the GRF. `locate` takes an entry's number."""
    whole_file = Location(locate(0).file)
    if header.place is None:
        yield Diagnostic(
            Severity.ERROR, "BaNaNaS needs a GRF ID, and the set has none", whole_file, "Add a `grf` block."
        )
    container = read_container(grf)
    has_right_end = len(container.trailer) in _CHECKSUM_BYTES if container.version == 1 else not container.trailer
    if container.gap or not has_right_end:
        message = "BaNaNaS refuses a GRF that has bytes too many or too few at the end of its sprites"
        yield Diagnostic(Severity.ERROR, message, whole_file, "Build it from its source, without a `.kept` file.")
    for entry in _records_cut_short(contents, header):
        message = "this record is cut short, and BaNaNaS reads even those that the game skips"
        yield Diagnostic(Severity.ERROR, message, locate(entry), "Complete it, or remove it.")


def _records_cut_short(contents: Sequence[Content], header: Header) -> Iterator[int]:
    sprites_left = 1  # The first entry is the count.
    for entry, content in enumerate(contents):
        if sprites_left:
            sprites_left -= 1
        elif isinstance(content, bytes) and content and content[0] in _ACTIONS_READ:
            try:
                action = parse_action(content, header.properties)
            except FormatError:
                yield entry
                continue
            sprites_left = announced(action)
            if len(content) == 1 or _lacks_global_properties(action, content):
                yield entry


def _lacks_global_properties(action: Action, record: bytes) -> bool:
    """The game stops at the end of an Action 0. In one of global settings, the service wants all that it announces."""
    if not isinstance(action, Properties) or action.feature != FeatureId.GLOBALVARS or action.unread:
        return False
    return action.ids > 0 and len(action.properties) < record[_PROPERTY_COUNT_AT]


def check_checksum(grf: bytes, previous: bytes, place: Location) -> Iterator[Diagnostic]:
    if identifying_part(grf) == identifying_part(previous):
        message = "the GRF has the checksum of the last release, and BaNaNaS takes each checksum only once"
        yield Diagnostic(Severity.WARNING, message, place, "Raise `version`.")
