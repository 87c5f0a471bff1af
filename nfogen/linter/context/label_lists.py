"""Finding a label in a list as it was written, to correct it."""

from nfogen.linter.context.site import Site
from nfogen.syntax import ast


def written_label(site: Site, label: bytes) -> tuple[ast.Array, int] | None:
    """The list of the property at a finding, and the index of a label in it."""
    if not site.field or not isinstance(labels := site.field.value, ast.Array):
        return None
    spelled = [each.text if isinstance(each, ast.Text) else getattr(each, "name", None) for each in labels.items]
    word = label.decode("latin-1")
    return (labels, spelled.index(word)) if word in spelled else None
