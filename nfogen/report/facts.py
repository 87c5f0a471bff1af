"""The results of `info` and `diff` as they stand in their JSON. Their text is made from the same facts."""

from collections.abc import Mapping
from typing import Any

from nfogen.diagnostics import Location

Facts = Mapping[str, Any]


def as_facts(value: Any) -> Any:
    """Named tuples as dictionaries, all the way down. Attributes that are not items count too."""
    if isinstance(value, Location):
        return {name: each for name, each in value._asdict().items() if name != "text"}
    if hasattr(value, "_asdict"):
        fields = value._asdict() | getattr(value, "__dict__", {})
        return {name: as_facts(each) for name, each in fields.items()}
    return [as_facts(each) for each in value] if isinstance(value, tuple) else value
