"""Messages about the input, and the places that they point at."""

from nfogen.diagnostics.diagnostic import Diagnostic, InputError, Location, Related, Severity, did_you_mean
from nfogen.diagnostics.fix import Edit, Fix
from nfogen.diagnostics.source import Problems, Source, SourceError

__all__ = [
    "Diagnostic",
    "Edit",
    "Fix",
    "InputError",
    "Location",
    "Problems",
    "Related",
    "Severity",
    "Source",
    "SourceError",
    "did_you_mean",
]
