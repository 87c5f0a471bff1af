"""Compile, lint and decode OpenTTD road type and tram type NewGRFs.

The names in `__all__` are the public API; every other module may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nfogen.api.compile import Compiled as Compiled
    from nfogen.api.compile import compile as compile
    from nfogen.api.decode import Decoded as Decoded
    from nfogen.api.decode import decode as decode
    from nfogen.api.diff import Diff as Diff
    from nfogen.api.diff import diff as diff
    from nfogen.api.fmt import Formatted as Formatted
    from nfogen.api.fmt import fmt as fmt
    from nfogen.api.info import Info as Info
    from nfogen.api.info import info as info
    from nfogen.api.lint import Linted as Linted
    from nfogen.api.lint import explain as explain
    from nfogen.api.lint import lint as lint
    from nfogen.api.new import Project as Project
    from nfogen.api.new import new as new
    from nfogen.api.preview import Preview as Preview
    from nfogen.api.preview import preview as preview
    from nfogen.api.release import Release as Release
    from nfogen.api.release import release as release
    from nfogen.api.translations import Translations as Translations
    from nfogen.api.translations import translations as translations
    from nfogen.diagnostics import Diagnostic as Diagnostic
    from nfogen.diagnostics import InputError as InputError
    from nfogen.diagnostics import Location as Location
    from nfogen.diagnostics import Severity as Severity

__version__ = "0.1.0"

# Imported on first use, so that a command loads only what it needs.
_EXPORTS = {
    "nfogen.api.compile": "compile Compiled",
    "nfogen.api.lint": "lint explain Linted",
    "nfogen.api.fmt": "fmt Formatted",
    "nfogen.api.info": "info Info",
    "nfogen.api.diff": "diff Diff",
    "nfogen.api.decode": "decode Decoded",
    "nfogen.api.preview": "preview Preview",
    "nfogen.api.new": "new Project",
    "nfogen.api.release": "release Release",
    "nfogen.api.translations": "translations Translations",
    "nfogen.diagnostics": "Diagnostic InputError Location Severity",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nfogen' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
