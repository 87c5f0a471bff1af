"""Compile, lint and decode OpenTTD road type and tram type NewGRFs.

The names in `__all__` are the public API; every other module may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nfogen.api.compile import Compiled as Compiled
    from nfogen.api.compile import compile as compile
    from nfogen.diagnostics import Diagnostic as Diagnostic
    from nfogen.diagnostics import InputError as InputError
    from nfogen.diagnostics import Location as Location
    from nfogen.diagnostics import Severity as Severity

__version__ = "0.1.0"

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "compile": "nfogen.api.compile",
    "Compiled": "nfogen.api.compile",
    "Diagnostic": "nfogen.diagnostics",
    "InputError": "nfogen.diagnostics",
    "Location": "nfogen.diagnostics",
    "Severity": "nfogen.diagnostics",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nfogen' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
