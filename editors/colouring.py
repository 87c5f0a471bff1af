"""Writes the colouring of the VS Code extension, from the grammar and the tables: `make docs`."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from pkgutil import get_data

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.resolve import OWN_FUNCTIONS
from nfogen.compiler.expressions.symbols import Symbols
from nfogen.compiler.layouts import PART_FIELDS
from nfogen.compiler.lower.graphics import entry_names
from nfogen.compiler.lower.header import GRF_FIELDS, SETTING_FIELDS
from nfogen.spec.descriptions import LOAD_VALUES
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import BUILT_IN_MESSAGES, MESSAGE_SEVERITIES
from nfogen.spec.prices import PRICE_GROUPS, PRICES
from nfogen.spec.sprites import REPLACEMENTS, SPRITE_FLAGS
from nfogen.spec.text import CODES, OLD_CODE_NAMES
from nfogen.spec.units import UNITS
from nfogen.spec.variables import GLOBAL_VARIABLES
from nfogen.syntax.lang import PRAGMAS
from nfogen.syntax.lexer import KEYWORDS, PRECEDENCE, TOKEN_TYPES

FOLDER = Path(__file__).parent / "vscode" / "syntaxes"
_CONTROL = ("if", "else", "while", "return", "exit")
Rule = dict[str, object]


def one_of(names: Iterable[str]) -> str:
    return "|".join(re.sub(r"[^\w/%#]", r"\\\g<0>", name) for name in sorted(set(names), key=lambda n: (-len(n), n)))


def words(scope: str, names: Iterable[str], before: str = "") -> Rule:
    return {"name": f"{scope}.nml", "match": rf"\b(?:{one_of(filter(None, names))})(?!\w){before and f'(?={before})'}"}


def keywords() -> set[str]:
    """Those that the grammar spells out, and the members of the families that it leaves to the lexer."""
    grammar = (get_data("nfogen.grammar", "nml.lark") or b"").decode()
    return {*re.findall(r'(?m)^[A-Z_]+: "(\w+)"', grammar), *KEYWORDS} - set(UNITS)


def nml() -> Rule:
    features = ITEM_FEATURES.values()
    keys = [*GRF_FIELDS, *SETTING_FIELDS, *(name for fields in PART_FIELDS.values() for name in fields), "default"]
    keys += (name for each in features for name in (*entry_names(each), *each.views))
    keys += (row.name for each in features for row in each.properties)
    rows = [row for each in features for row in (*each.variables, *each.variables_of(True), *each.provided_variables)]
    variables = [*LOAD_VALUES, *(row.name.partition("(")[0] for row in (*rows, *GLOBAL_VARIABLES))]
    constants = [*(name for name in Symbols().names() if name not in LOAD_VALUES), *PRICES, *PRICE_GROUPS]
    constants += (*SPRITE_FLAGS, *REPLACEMENTS, *MESSAGE_SEVERITIES, *BUILT_IN_MESSAGES)
    constants += (name for each in features for name in each.random_scopes)
    operators = [*PRECEDENCE, *(text for text, kind in TOKEN_TYPES.items() if kind == "PREFIX"), "..", "?", "="]
    escape = {"name": "constant.character.escape.nml", "match": r'\\(?:U[0-9a-fA-F]{4}|[0-9a-fA-F]{2}|[\\"])'}
    patterns = [
        {"name": "comment.line.double-slash.nml", "match": "//.*"},
        {"name": "comment.block.nml", "begin": r"/\*", "end": r"\*/"},
        {"name": "string.quoted.double.nml", "begin": '"', "end": '"|$', "patterns": [escape]},
        {"name": "keyword.control.directive.nml", "match": r"^\s*#\s*\w*"},
        {"name": "constant.numeric.nml", "match": r"\b(?:0[xX][0-9a-fA-F]+|\d+(?:\.\d+)?)"},
        {"name": "keyword.other.unit.nml", "match": rf"(?<![A-Za-z_])(?:{one_of(UNITS)})(?!\w)"},
        words("keyword.control", _CONTROL),
        words("storage.type", [*keywords() - set(_CONTROL), *PART_FIELDS]),
        words("storage.type", ["raw"], before=r"\s*\{"),
        words("variable.other.property", keys, before=r"\s*:"),
        words("support.function", [*FUNCTIONS, *OWN_FUNCTIONS], before=r"\s*\("),
        words("variable.language", variables),
        words("constant.language", constants),
        {"name": "entity.name.function.nml", "match": r"\b[A-Za-z_]\w*(?=\s*\()"},
        {"name": "meta.name.nml", "match": r"[A-Za-z_]\w*"},
        {"name": "keyword.operator.nml", "match": one_of(operators)},
    ]
    return {"scopeName": "source.nml", "patterns": patterns}


def lng() -> Rule:
    codes = one_of([*CODES, *OLD_CODE_NAMES])
    patterns = [
        {"name": "keyword.control.directive.nml-lng", "match": rf"^\s*(?:{one_of(PRAGMAS)})\b"},
        {"name": "comment.line.number-sign.nml-lng", "match": r"^\s*#.*"},
        {
            "begin": r"^\s*(\w+(?:\.[^:\s]+)?)\s*:",
            "end": "$",
            "beginCaptures": {"1": {"name": "variable.other.property.nml-lng"}},
            "contentName": "string.unquoted.nml-lng",
            "patterns": [
                {"name": "constant.language.nml-lng", "match": rf"\{{(?:\d+:)?(?:{codes}|[PG][ =][^}}]*)(?:\.\w+)?\}}"},
                {"name": "variable.other.nml-lng", "match": r"\{[^}]*\}"},
            ],
        },
    ]
    return {"scopeName": "source.nml-lng", "patterns": patterns}


def files() -> dict[str, str]:
    note = {"comment": "`make docs` writes this file with editors/colouring.py. Do not edit it."}
    return {f"{each.__name__}.json": json.dumps(note | each(), indent=2) + "\n" for each in (nml, lng)}


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_bytes(text.encode())
