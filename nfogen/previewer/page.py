"""Puts the page together: one HTML file with its style, data and scripts, and the PNG files beside it."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template

from nfogen.diagnostics import Diagnostic
from nfogen.previewer.data import PageData, finding
from nfogen.previewer.samples import Json

INDEX, STATUS = "index.html", "status.js"
GENERATOR = b'<meta name="generator" content="nfogen preview">'
STATUS_START = b"showStatus("
# The scripts in `assets`, in the order in which they run. They share one scope.
VIEWER = (
    *("state", "switches", "drawing", "tiles", "sites", "recolour", "paint", "tooltip", "controls", "tables"),
    *("texts", "timeline", "views", "overview", "type"),
    *(f"vehicles/{name}" for name in ("chains", "variables", "models", "consist", "pictures", "list", "page")),
    "layouts",
    *(f"stops/{name}" for name in ("models", "variables", "tiles", "page")),
    "navigation",  # It starts the page, so it comes last.
)


def index_page(facts: Json, findings: Sequence[Diagnostic] | None, watch: str | None = None) -> bytes:
    """`findings` is None while lint still runs. With `watch`, the page reloads once `STATUS` names another build."""
    return html(facts | {"findings": _findings(findings), "watch": watch}, _script(VIEWER))


def page_facts(data: PageData) -> tuple[Json, dict[str, bytes]]:
    """What the scripts know of a set, and the files of its pictures."""
    facts = data.json()
    pictures = data.sprites.atlas.finish()
    return facts | {"files": data.sprites.atlas.names, "indexFiles": data.sprites.atlas.scripts}, pictures


def waiting_page(watch: str) -> bytes:
    """The page for a watch whose first build has failed."""
    return html({"watch": watch}, _script(()))


def status_script(
    build: str | None,
    findings: Sequence[Diagnostic] | None = None,
    errors: Sequence[Diagnostic] = (),
    ended: bool = False,
) -> bytes:
    """What a watch tells its page, as a script: a page opened as a file cannot fetch.

    `build` is that of the page in the folder, or None if no watch wrote it. A page that was loaded before lint
    had ended takes its `findings` from here.
    """
    status = {"build": build, "findings": _findings(findings), "errors": _findings(errors), "ended": ended}
    return STATUS_START + _script_json(status).encode() + b");\n"


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _findings(diagnostics: Sequence[Diagnostic] | None) -> list[Json] | None:
    return None if diagnostics is None else list(map(finding, diagnostics))


def _script_json(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False).replace("<", "\\u003c")


def _script(viewer: Sequence[str]) -> str:
    return "\n".join(asset(f"{name}.js") for name in ("dom", "watch", *viewer))


def html(data: Json, script: str, more_style: str = "") -> bytes:
    script = '"use strict";\n' + script
    fields = {
        "generator": GENERATOR.decode(),
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
        "style": asset("page.css") + more_style,
        "data": _script_json(data),
        "script": script,
    }
    return Template(asset("page.html")).substitute(fields).encode()
