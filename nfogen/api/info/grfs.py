"""What `info` says of each GRF: its header, settings and messages."""

from typing import NamedTuple

from nfogen.api.inputs import InputGrf
from nfogen.diagnostics import Location
from nfogen.loader.describe import notice_text, player_notices
from nfogen.loader.game import Grf
from nfogen.loader.header import Setting
from nfogen.loader.strings import plain
from nfogen.spec.operations import MESSAGE_SEVERITIES


class SettingInfo(NamedTuple):
    parameter: int
    name: str
    value: int
    value_name: str
    default: int
    minimum: int
    maximum: int


class MessageInfo(NamedTuple):
    severity: str
    text: str


class GrfInfo(NamedTuple):
    """One GRF of the load order.

    `status` is "active", "disabled" or "rejected"; for the last two, `reason` and `location` say why and where.
    """

    file: str
    name: str
    grfid: str
    version: int
    status: str
    reason: str | None
    location: Location | None
    settings: tuple[SettingInfo, ...]
    messages: tuple[MessageInfo, ...]


def describe_grf(grf: Grf, source: InputGrf, language: int) -> GrfInfo:
    header, stop = grf.header, grf.stop
    return GrfInfo(
        source.path,
        plain(header.name, language),
        header.grf_id.hex().upper(),
        header.version,
        grf.status.value,
        stop.cause.value if stop else None,
        source.location_of(stop.place) if stop else None,
        tuple(_setting(each, grf.settings[number], language) for number, each in sorted(header.settings.items())),
        tuple(
            MessageInfo(MESSAGE_SEVERITIES[notice.severity].lower(), notice_text(notice))
            for notice in player_notices(grf, language)
        ),
    )


def _setting(setting: Setting, value: int, language: int) -> SettingInfo:
    name = plain(setting.value_names.get(value, {}), language)
    if setting.is_switch:
        name = "on" if value else "off"
    limits = setting.values.start, setting.values.stop - 1
    return SettingInfo(setting.parameter, plain(setting.name, language), value, name, setting.default, *limits)
