"""`nfogen compile`, with nmlc's flags."""

import os
import re
import sys
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import click

from nfogen import __version__
from nfogen.api.compile import PALETTES, Product, check_strictly, produce, reader_for, sheet_options
from nfogen.cli.console import show, write_output
from nfogen.cli.options import crop_option, source_options, target_option
from nfogen.cli.watch import Adapter, watch, watch_option
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.files.outputs import check_outputs
from nfogen.files.reader import MAX_TEXT_BYTES, Reader
from nfogen.grf.container import identifying_part
from nfogen.grf.slow_codec import CODEC_CLOCK
from nfogen.spec.palettes import ANY

_STANDARD_INPUT, _STANDARD_INPUT_DESCRIPTOR = "<stdin>", 0
# nmlc has these. They are accepted, so that its Makefiles keep working.
_IGNORED_FLAGS = (
    ("-d", "--debug"),
    ("-s", "--stack"),
    ("--debug-parser",),
    ("--clear-orphaned",),
    ("--no-optimisation-warning",),
    ("--no-deprecation-warning",),
)
_IGNORED_OPTIONS = (("--verbosity",), ("--nml",))


class _Outputs(NamedTuple):
    grf: list[str]
    nfo: list[str]
    rules: list[str]
    md5: list[str]
    rule_target: str
    project_output: str  # What `[build]` names, if anything. Its folder is made.

    @property
    def paths(self) -> list[str]:
        """A name that is given twice for the same kind of output counts once."""
        kinds = self.grf, self.nfo, self.rules, self.md5
        return [path for paths in kinds for path in {os.path.realpath(each): each for each in paths}.values()]


class _PipedReader(Reader):
    """Has standard input as one more file."""

    @cached_property
    def piped(self) -> bytes:
        return sys.stdin.buffer.read(MAX_TEXT_BYTES) if sys.stdin else b""

    def read_bytes(self, path: str, limit: int = MAX_TEXT_BYTES * 8) -> bytes:
        return self.piped if path == _STANDARD_INPUT else super().read_bytes(path, limit)


def _note_ignored(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        context.meta.setdefault("ignored", []).append(option.opts[-1])


def _ignored_options(function: Any) -> Any:
    for names in _IGNORED_FLAGS + _IGNORED_OPTIONS:
        is_flag = names in _IGNORED_FLAGS
        function = click.option(*names, is_flag=is_flag, hidden=True, expose_value=False, callback=_note_ignored)(
            function
        )
    return function


@click.command()
@click.argument("source", required=False)
@click.option("--grf", metavar="FILE", help="Write the GRF here instead of beside the source.")
@click.option("--nfo", metavar="FILE", help="Write the set as NFO, with comments.")
@click.option("-o", "--output", metavar="FILE", multiple=True, help="Write a .grf, .nfo or .dep, by its ending.")
@click.option("--md5", metavar="FILE", help="Write the checksum that the game knows the GRF by.")
@click.option("-M", "make_rules", is_flag=True, help="Write make rules for the files that the set reads.")
@click.option("--MF", "rules_file", metavar="FILE", help="The file for the rules of -M.")
@click.option("--MT", "rule_target", metavar="NAME", help="The target of those rules.")
@target_option
@click.option("--strict", is_flag=True, help="Fail on any warning.")
@source_options
@crop_option
@click.option("-u", "uncompressed", is_flag=True, help="Do not compress sprites.")
@click.option(
    "-p",
    "--palette",
    type=click.Choice(list(PALETTES), False),
    default="ANY",
    help="Convert the sprites to this palette.",
)
@click.option("--no-palette-validation", is_flag=True, help="Neither declare the sheets' palette nor convert them.")
@click.option("--no-32bpp", is_flag=True, help="Leave out 32bpp alternative sprites.")
@click.option("--no-extra-zoom", is_flag=True, help="Leave out zoomed alternative sprites.")
@click.option("-n", "--no-cache", is_flag=True, help="Neither read nor write the sprite cache.")
@click.option("--cache-dir", metavar="DIR", help="Keep the sprite cache here instead of in the user's cache.")
@click.option("--start-sprite", type=click.IntRange(0), default=0, metavar="N", help="The first number in the NFO.")
@click.option("--list-unused-strings", is_flag=True, help="Warn about strings that nothing uses.")
@watch_option
@click.option("--quiet", is_flag=True, help="Print errors only.")
@click.version_option(__version__, prog_name="nfogen")
@_ignored_options
@click.pass_context
def command(context: click.Context, /, source: str | None, **flags: Any) -> None:
    """Build a GRF from SOURCE, an .nml, .pnml or .nfo file.

    Without SOURCE, build the set that `[build]` in nfogen.toml names, or NML that is piped in.

    Exits with 0 when built, 1 for bad input or a failed write, and 2 for bad usage.
    """
    piped = _PipedReader()
    if source:
        build = partial(_build_source, source, _outputs(source, flags), flags)
    elif _is_for_project(piped, flags):
        build = partial(_build_project, flags)
    else:
        build = partial(_build_piped, piped, _outputs(None, flags), flags)
    if flags["quiet"]:
        CODEC_CLOCK.start(None)
    else:
        ignored = context.meta.get("ignored", []) + [f"-o {path}" for path in flags["output"] if _ending(path) == "nml"]
        show(Diagnostic(Severity.NOTE, f"`{name}` has no effect in nfogen") for name in ignored)
    if flags["watch"]:
        watch(lambda queries: build(queries.reader), flags["quiet"])
    else:
        build(lambda reader: reader)


def _is_for_project(reader: _PipedReader, flags: dict[str, Any]) -> bool:
    """Whether a command without a source means the project's. One that names its output may have NML piped in."""
    from nfogen.projectfile.build import NoProject, find_build_table

    if flags["watch"] or not any(flags[name] for name in ("grf", "nfo", "output", "rules_file")):
        return True
    if sys.stdin and not sys.stdin.isatty() and reader.piped:
        return False
    try:
        find_build_table()
    except NoProject:
        return False
    return True


def _build_source(source: str, outputs: _Outputs, flags: dict[str, Any], adapt: Adapter) -> None:
    _build(source, adapt(reader_for(source)), outputs, flags)


def _build_piped(reader: Reader, outputs: _Outputs, flags: dict[str, Any], adapt: Adapter) -> None:
    _build(None, adapt(reader), outputs, flags)


def _build_project(flags: dict[str, Any], adapt: Adapter) -> None:
    from nfogen.cli.project import project_build

    table = project_build(flags, adapt(Reader()))
    reader = adapt(Reader(table.source.folders))
    reader.paths_read.append(table.source.project_file)
    flags = {**flags, **table.arguments, "crop": table.source.crop}
    _build(table.source, reader, _outputs(table.source, flags, table.output), flags)


def _ending(path: str) -> str:
    return os.path.splitext(path)[1].lower()[1:]


def _outputs(source: str | None, flags: dict[str, Any], project_output: str = "") -> _Outputs:
    by_ending = {ending: [flags[ending]] if flags.get(ending) else [] for ending in ("grf", "nfo", "dep", "md5")}
    for path in flags["output"]:
        if (ending := _ending(path)) in ("grf", "nfo", "dep"):
            by_ending[ending].append(path)
        elif ending != "nml":
            raise click.BadParameter(f"{path} does not end in .grf, .nfo or .dep", param_hint="--output")
    stem = os.path.splitext(source)[0] if source else ""
    main = next(iter(by_ending["grf"]), project_output or (stem and stem + ".grf"))
    if flags["make_rules"] or flags["rules_file"]:
        by_ending["dep"].append(flags["rules_file"] or (main and os.path.splitext(main)[0] + ".dep"))
    if not (by_ending["grf"] or by_ending["nfo"] or (by_ending["dep"] and not flags["md5"])):
        by_ending["grf"].append(main)
    rule_target = flags["rule_target"] or main
    paths = [path for each in by_ending.values() for path in each]
    if not all(paths) or (by_ending["dep"] and not rule_target):
        raise click.UsageError("Give a source file, or with standard input the files to write.")
    if source and os.path.realpath(source) in map(os.path.realpath, paths):
        raise click.UsageError(f"{source} would be overwritten by its own output.")
    return _Outputs(by_ending["grf"], by_ending["nfo"], by_ending["dep"], by_ending["md5"], rule_target, project_output)


def _options(flags: dict[str, Any], outputs: _Outputs) -> Options:
    progress = _show_progress if sys.stderr.isatty() and not flags["quiet"] else None
    cache = not flags["no_cache"] and (flags["cache_dir"] or True)
    sheets = sheet_options(flags["crop"], not flags["uncompressed"], flags["palette"], cache, progress)
    return Options(
        **{name: flags[name] for name in Options._fields if name in flags},
        keep_32bpp=not flags["no_32bpp"],
        keep_extra_zoom=not flags["no_extra_zoom"],
        sheets=sheets._replace(palette=sheets.palette or ANY) if flags["no_palette_validation"] else sheets,
        read_images=bool(outputs.grf or outputs.nfo),
    )


def _build(source: str | None, reader: Reader, outputs: _Outputs, flags: dict[str, Any]) -> None:
    try:
        product = produce(source or _STANDARD_INPUT, _options(flags, outputs), reader)
    except InputError as error:
        if flags["quiet"]:
            raise InputError(each for each in error.diagnostics if each.severity is not Severity.WARNING) from None
        raise
    diagnostics = [*product.diagnostics, *(product.unused_strings() if flags["list_unused_strings"] else ())]
    if flags["strict"]:
        check_strictly(diagnostics)
    if not flags["quiet"]:
        show(diagnostics)
    check_outputs(outputs.paths, [source or _STANDARD_INPUT_DESCRIPTOR, *reader.paths_read, *product.dependencies()])
    for path, data in _files(product, outputs, flags["start_sprite"]):
        is_beside_output = os.path.dirname(path) == os.path.dirname(outputs.project_output)
        write_output(path, data, make_folders=is_beside_output)


def _files(product: Product, outputs: _Outputs, start_sprite: int) -> list[tuple[str, bytes]]:
    """Each output's path and bytes. The GRF comes last, so that make never sees it as fresh after a failure."""
    files = [(path, _make_rules(outputs.rule_target, product.dependencies())) for path in outputs.rules]
    files += [(path, product.nfo(start_sprite).encode()) for path in outputs.nfo]
    grf = product.grf() if outputs.grf or outputs.md5 else b""
    if outputs.md5:
        from hashlib import md5

        files.append((outputs.md5[0], md5(identifying_part(grf), usedforsecurity=False).hexdigest().encode() + b"\n"))
    return files + [(path, grf) for path in outputs.grf]


def _make_rules(target: str, dependencies: Sequence[str]) -> bytes:
    def escaped(name: str) -> str:
        if re.search(r"[\0-\x1f;=|]", name):
            raise InputError.at(Location(name), "make cannot read this name in a rule", "Rename the file.")
        return re.sub(r"[ #*?\[\]]|:(?!/)", r"\\\g<0>", name.replace("\\", "/")).replace("$", "$$")

    return os.fsencode("".join(f"{escaped(target)}: {escaped(name)}\n" for name in dependencies))


def _show_progress(done: int, total: int) -> None:
    line = f"Encoding sheet {done} of {total}"
    click.echo(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", err=True, nl=False)
