"""Macro definitions, and putting arguments into them."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from nfogen.diagnostics import SourceError
from nfogen.syntax.preprocess.limits import Budget
from nfogen.syntax.preprocess.tokens import SEAM, Token, paste, quote, text_of, trimmed, without_blanks

_NEEDS_NO_SEAM = frozenset((" ", "(", ")", "[", "]", "{", "}", ",", ";"))


class Use(Enum):
    EXPANDED = auto()
    AS_WRITTEN = auto()
    QUOTED = auto()
    AFTER_COMMA = auto()


_EXPANDED = Use.EXPANDED  # Looking up a member is slow for the innermost loop.


class BodyPart(NamedTuple):
    """Tokens of a body or, with a `use`, a parameter. `pasted` joins the part to the one before it."""

    tokens: list[Token]
    pasted: bool
    use: Use | None = None
    parameter: int = 0


class Macro(NamedTuple):
    name: str
    at: int
    parameters: tuple[str, ...] | None = None
    variadic: bool = False
    body: tuple[str, ...] = ()
    parts: tuple[BodyPart, ...] = ()
    # For a body with `__VA_OPT__`: the parts to use when the variable arguments come to nothing.
    short_parts: tuple[BodyPart, ...] | None = None
    expanded_parameters: tuple[int, ...] = ()

    def is_constant(self, macros: Mapping[str, "Macro"]) -> bool:
        """Whether the body as it stands is the whole expansion. Most macros are like that."""
        return self.parameters is None and len(self.parts) == 1 and macros.keys().isdisjoint(self.body)

    def same_as(self, other: "Macro") -> bool:
        return (self.parameters, self.variadic, self.body) == (other.parameters, other.variadic, other.body)


def macro_name(tokens: list[Token], at: int) -> Token:
    if not tokens or not tokens[0][0].isidentifier() or tokens[0][0] == "defined":
        hint = "A name is made of letters, digits and `_`, does not start with a digit, and is not `defined`."
        raise SourceError("expected a macro name", tokens[0][1] if tokens else at, hint)
    return tokens[0]


def define(tokens: list[Token], at: int) -> Macro:
    """The macro of a `#define` line, from its name on."""
    name, at = macro_name(tokens, at)
    if len(tokens) < 2 or tokens[1][0] != "(":
        body = _body(tokens[1:])
        words = tuple(map(text_of, body))
        parts = _parts(body, None, variadic=False) if "##" in words else (BodyPart(body, pasted=False),)
        return Macro(name, at, body=words, parts=parts)
    end = _closing(tokens, 1)
    parameters, variadic = _parameters(without_blanks(tokens[2 : end + 1]))
    body = _body(tokens[end + 1 :])
    words = tuple(map(text_of, body))
    optional = variadic and "__VA_OPT__" in words
    parts = _parts(_with_options(body, keep=True) if optional else body, parameters, variadic)
    short_parts = _parts(_with_options(body, keep=False), parameters, variadic) if optional else None
    expanded = [part.parameter for part in parts if part.use is Use.EXPANDED]
    if optional:
        expanded.append(len(parameters) - 1)
    return Macro(name, at, tuple(parameters), variadic, words, parts, short_parts, tuple(dict.fromkeys(expanded)))


def substitute(
    macro: Macro, arguments: list[list[Token]], expanded: Mapping[int, list[Token]], budget: Budget
) -> list[Token]:
    """The macro's body for one call. Variable arguments that were left out are missing from `arguments`."""
    parts = macro.parts
    if macro.short_parts is not None and not trimmed(expanded[len(macro.parameters or ()) - 1]):
        parts = macro.short_parts
    budget.spend(2 * len(parts))
    result: list[Token] = []
    for tokens, pasted, use, parameter in parts:
        if use is _EXPANDED:
            tokens = expanded[parameter]
            budget.spend(len(tokens))
        elif use is not None:
            given = parameter < len(arguments)
            written = arguments[parameter] if given else []
            at = tokens[0][1]
            tokens = [quote(written, at, budget)] if use is Use.QUOTED else written or [("", at)]
            if use is Use.AFTER_COMMA and not given:
                result[-1] = tokens[0]
            budget.spend(len(tokens))
        if pasted:
            result += paste(result.pop(), tokens[0], budget)
            tokens = tokens[1:]
        result += tokens
    return result


def _closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index][0] == "(") - (tokens[index][0] == ")")
        if not depth:
            return index
    hint = "Add `)`. To go on in the next line, end this one with `\\`."
    raise SourceError("this parenthesis is never closed", tokens[opening][1], hint)


def _parameters(tokens: list[Token]) -> tuple[dict[str, int], bool]:
    """The number of each parameter, and whether the last takes any count. `tokens` ends with the `)`."""
    hint = "Write `#define NAME(a, b) body`. If the parenthesis belongs to the body, put a space before it."
    variadic = len(tokens) > 1 and tokens[-2][0] == "..."
    if variadic:
        named = len(tokens) > 2 and tokens[-3][0] != ","
        tokens[-2:-1] = [] if named else [("__VA_ARGS__", tokens[-2][1])]
    parameters: dict[str, int] = {}
    for index in range(0, len(tokens) if len(tokens) > 1 else 0, 2):
        name, at = tokens[index]
        if not name.isidentifier():
            raise SourceError("expected a parameter name", at, hint)
        if name in parameters:
            raise SourceError(f"the macro has two parameters called `{name}`", at, "Rename one of them.")
        if tokens[index + 1][0] not in (",", ")"):
            raise SourceError("expected `,` or `)` after a parameter", tokens[index + 1][1], hint)
        parameters[name] = len(parameters)
    return parameters, variadic


def _body(tokens: list[Token]) -> list[Token]:
    """Drops the spaces that mean nothing: at the ends, after another space, and around `##`."""
    body: list[Token] = []
    for token in trimmed(tokens):
        if token[0] == "##" and body and body[-1][0] == " ":
            body.pop()
        if token[0] != " " or body[-1][0] not in (" ", "##"):
            body.append(token)
    for text, at in body[:1] + body[-1:]:
        if text == "##":
            raise SourceError("`##` needs something on each side", at, "It joins two tokens, as in `name ## _set`.")
    return body


def _with_options(body: list[Token], keep: bool) -> list[Token]:
    """The body with the content of each `__VA_OPT__(...)`, or without."""
    result: list[Token] = []
    index = 0
    while index < len(body):
        text, at = body[index]
        if text == "__VA_OPT__":
            following = [word for word, _ in body[index + 1 : index + 3]]
            if following[:1] != ["("] and following != [" ", "("]:
                raise SourceError("expected `(` after `__VA_OPT__`", at, "Write it as in `__VA_OPT__(,)`.")
            opening = index + 1 + following.index("(")
            index = _closing(body, opening)
            content = _body(body[opening + 1 : index]) if keep else []
            seam = [(SEAM, at)]
            result += seam if result and result[-1][0] != "##" else []
            result += content or [("", at)]
            result += seam if index + 1 < len(body) and body[index + 1][0] != "##" else []
        else:
            result.append(body[index])
        index += 1
    return result


def _parts(body: list[Token], parameters: Mapping[str, int] | None, variadic: bool) -> tuple[BodyPart, ...]:
    parts: list[BodyPart] = []
    words = [" ", *map(text_of, body), " "]
    numbers = parameters or {}
    remaining = enumerate(body, 1)
    for index, token in remaining:
        text, at = token
        pasted = words[index - 1] == "##"
        if text == "#" and parameters is not None:
            name = next((word for _, (word, _) in remaining if word != " "), "")
            if name not in numbers:
                hint = "In a macro, `#name` makes a string of an argument. A directive cannot stand there."
                raise SourceError("`#` must be followed by a parameter of the macro", at, hint)
            parts.append(BodyPart([token], pasted, Use.QUOTED, numbers[name]))
        elif text in numbers:
            use = Use.AS_WRITTEN if pasted or words[index + 1] == "##" else Use.EXPANDED
            if pasted and variadic and words[index - 2] == "," and numbers[text] == len(numbers) - 1:
                use = Use.AFTER_COMMA
            if not pasted and words[index - 1] not in _NEEDS_NO_SEAM:
                _add_token(parts, (SEAM, at), pasted=False)
            parts.append(BodyPart([token], pasted, use, numbers[text]))
            if words[index + 1] != "##" and words[index + 1] not in _NEEDS_NO_SEAM:
                _add_token(parts, (SEAM, at), pasted=False)
        elif text != "##":
            _add_token(parts, token, pasted)
    return tuple(parts)


def _add_token(parts: list[BodyPart], token: Token, pasted: bool) -> None:
    if pasted or not parts or parts[-1].use:
        parts.append(BodyPart([token], pasted))
    else:
        parts[-1].tokens.append(token)
