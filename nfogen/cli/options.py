"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import click

from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

Command = TypeVar("Command", bound=Callable[..., Any])


def _defines(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    return {name: value if equals else "1" for name, equals, value in (each.partition("=") for each in given)}


def switch_option(*names: str, help: str) -> Callable[[Any], Any]:
    """A flag that is off by default, with a second spelling that turns it off against the project file."""
    return click.option(*names, default=None, callback=lambda _, __, given: bool(given), help=help)


crop_option = switch_option("-c/--no-crop", "crop", help="Cut transparent borders off the sprites.")
target_option = click.option(
    "--target",
    type=click.Choice(list(TARGETS)),
    metavar="GAME",
    default=DEFAULT_TARGET,
    show_default=True,
    help=f"The oldest game that the set must work in. One of {', '.join(TARGETS)}.",
)
_with_default = partial(click.option, show_default=True)
_LANGUAGE_OPTIONS = (
    _with_default("-l", "--lang-dir", metavar="DIR", default="lang", help="The folder of the language files."),
    _with_default("--default-lang", metavar="FILE", default="english.lng", help="The one that the others translate."),
    _with_default("-t", "--custom-tags", metavar="FILE", default="custom_tags.txt", help="Your own {CODES} for texts."),
)
_SOURCE_OPTIONS = (
    click.option("-D", "defines", metavar="NAME[=VALUE]", multiple=True, callback=_defines, help="Define a macro."),
    click.option("-I", "include_dirs", metavar="DIR", multiple=True, help="Also look here for #include files."),
    switch_option("--exact-units/--no-exact-units", help="Show a speed from a setting as 50 km/h, not as 49."),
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
