"""The features that have such code."""

from collections.abc import Callable, Mapping
from typing import Any

from nfogen.decompiler.emit.features import houses, industries, stations
from nfogen.decompiler.expressions.names import Names
from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Property

# Takes a row, and all that its record stores by number. It gives the field's text, "" if another field sets the
# property, or None to leave it to the row. It may raise `Inexpressible`.
FieldWriter = Callable[[Property, Mapping[int, Any], Names], str | None]

FIELD_WRITERS: dict[int, FieldWriter] = {
    FeatureId.HOUSES: houses.field_text,
    FeatureId.INDUSTRIES: industries.field_text,
    FeatureId.STATIONS: stations.field_text,
}
