"""Options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

Command = TypeVar("Command", bound=Callable[..., Any])


def _defines(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    return {name: value if equals else "1" for name, equals, value in (each.partition("=") for each in given)}


def switch_option(*names: str, help: str) -> Callable[[Any], Any]:
    """A flag that is off by default, with a second spelling that turns it off against the project file."""
    return click.option(*names, default=None, callback=lambda _, __, given: bool(given), help=help)


crop_option = switch_option("-c/--no-crop", "crop", help="Crop transparent borders from sprites.")
target_option = click.option(
    "--target",
    type=click.Choice(list(TARGETS)),
    default=DEFAULT_TARGET,
    show_default=True,
    help="The game, or the older design, whose limits apply.",
)
_LANGUAGE_OPTIONS = (
    click.option("-l", "--lang-dir", metavar="DIR", default="lang", show_default=True, help="The language files."),
    click.option("--default-lang", metavar="FILE", default="english.lng", show_default=True, help="The fallback one."),
    click.option("-t", "--custom-tags", metavar="FILE", default="custom_tags.txt", show_default=True, help="{TAG}s."),
)
_SOURCE_OPTIONS = (
    click.option("-D", "defines", metavar="NAME[=VALUE]", multiple=True, callback=_defines, help="Define a macro."),
    click.option("-I", "include_dirs", metavar="DIR", multiple=True, help="Also look here for #include files."),
    switch_option("--exact-units/--no-exact-units", help="Round speeds from settings as constants are rounded."),
)


def source_options(command: Command) -> Command:
    """Add the options for reading an NML source. They are named as the fields of `compiler.options.Options`."""
    return _with_options(command, (*_LANGUAGE_OPTIONS, *_SOURCE_OPTIONS))


def language_options(command: Command) -> Command:
    """Add only those that say where the language files are."""
    return _with_options(command, _LANGUAGE_OPTIONS)


def _with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
