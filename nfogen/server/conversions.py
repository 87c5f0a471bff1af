"""From the server's own results to the types of the protocol."""

from collections.abc import Iterable

from lsprotocol import types

from nfogen.server.answers.completion import Completion
from nfogen.server.documents import Documents
from nfogen.server.model.index import OutlineEntry
from nfogen.server.model.positions import Change, Span, units

_SYMBOL_KINDS = {
    "grf": types.SymbolKind.Package,
    "item": types.SymbolKind.Class,
    "property": types.SymbolKind.Property,
    "graphics": types.SymbolKind.Property,
    "livery_override": types.SymbolKind.Property,
    "switch": types.SymbolKind.Function,
    "random_switch": types.SymbolKind.Function,
    "template": types.SymbolKind.Constructor,
    "const": types.SymbolKind.Constant,
    "#define": types.SymbolKind.Constant,
    "setting": types.SymbolKind.Variable,
    "parameter": types.SymbolKind.Variable,
    "string": types.SymbolKind.String,
}


def range_of(span: Span) -> types.Range:
    return types.Range(types.Position(span.line, span.start), types.Position(span.end_line, span.end))


def location_of(span: Span, documents: Documents) -> types.Location:
    return types.Location(documents.uri_of(span.path), range_of(span))


def text_edit(change: Change, documents: Documents) -> types.TextEdit:
    document = documents.at(change.span.path)
    return types.TextEdit(range_of(change.span), change.text.replace("\n", document.line_end if document else "\n"))


def workspace_edit(changes: Iterable[Change], documents: Documents) -> types.WorkspaceEdit:
    edits: dict[str, list[types.TextEdit]] = {}
    for change in dict.fromkeys(changes):
        edits.setdefault(documents.uri_of(change.span.path), []).append(text_edit(change, documents))
    return types.WorkspaceEdit(changes=edits)


def markup(text: str, is_markdown: bool) -> types.MarkupContent:
    if is_markdown:
        return types.MarkupContent(types.MarkupKind.Markdown, text)
    lines = (line for line in text.split("\n") if not line.startswith("```"))
    return types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines))


def completion_list(found: Completion, at: types.Position, is_markdown: bool) -> types.CompletionList:
    replaced = types.Range(types.Position(at.line, max(at.character - units(found.prefix), 0)), at)
    items = [
        types.CompletionItem(
            each.name,
            kind=types.CompletionItemKind[each.icon.name],
            detail=each.detail or None,
            documentation=markup(each.description, is_markdown) if each.description else None,
            sort_text=f"{rank:03}",
            text_edit=types.TextEdit(replaced, each.text or each.name),
        )
        for rank, each in enumerate(found.suggestions)
    ]
    return types.CompletionList(found.is_partial, items)


def symbol_kind(entry: OutlineEntry) -> types.SymbolKind:
    return _SYMBOL_KINDS.get(entry.keyword, types.SymbolKind.Struct)


def document_symbol(entry: OutlineEntry) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        entry.name,
        symbol_kind(entry),
        range_of(entry.whole),
        range_of(entry.selection),
        detail=entry.detail.encode(errors="replace").decode() or None,
        children=[document_symbol(each) for each in entry.children] or None,
    )
