"""Macro expansion with gcc's rules for rescanning. It keeps its own stacks, so nesting has no depth limit."""

from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from nfogen.diagnostics import SourceError
from nfogen.syntax.preprocess.limits import (
    MAX_STEPS_PER_CALL,
    STEPS_TO_EXPAND,
    STEPS_TO_READ_TOKEN,
    Budget,
    OverBudget,
)
from nfogen.syntax.preprocess.macros import Macro, substitute
from nfogen.syntax.preprocess.places import Places
from nfogen.syntax.preprocess.scanner import Scanner
from nfogen.syntax.preprocess.tokens import BLANKS, SEAM, Token, escape, position, text_of, trimmed, without_blanks

BUILT_IN = ("__FILE__", "__LINE__", "__COUNTER__")

_DELIMITERS = frozenset("(,)")
# Marks among the pending tokens. No token has their text.
_END_OF_BODY = ("\n)", 0)
_END_OF_ARGUMENT = ("\n,", 0)


class ExpansionContext:
    """What all the expansions of one source share."""

    def __init__(self, places: Places, budget: Budget) -> None:
        self.places = places
        self.budget = budget
        self.macros = {name: Macro(name, 0) for name in BUILT_IN}
        self.counter = count()


class _WaitingCall(NamedTuple):
    """A call that waits for its arguments to be expanded."""

    macro: Macro
    at: int
    arguments: list[list[Token]]
    expanded: dict[int, list[Token]]
    output: list[Token]


class Expansion:
    """Expands a macro name in the text, whose arguments `scanner` supplies, or the tokens of a directive."""

    def __init__(self, context: ExpansionContext, tokens: list[Token], scanner: Scanner | None = None) -> None:
        self._context = context
        self._macros = context.macros
        self._budget = context.budget
        self._scanner = scanner
        self._tokens = tokens
        self._pending = tokens[::-1]
        self._output: list[Token] = []
        self._calls: list[_WaitingCall] = []
        # The macros whose bodies are being read, innermost last. They do not expand again.
        self._active: dict[str, None] = {}

    def run(self) -> list[Token]:
        floor = self._budget.start_call()
        try:
            self._rescan()
        except OverBudget:
            if self._budget.left < 0:
                raise
            name, at = next((token for token in self._tokens if token[0] in self._macros), self._tokens[0])
            message = f"expanding `{name}` takes more than the limit of {MAX_STEPS_PER_CALL:,} steps"
            hint = "Look for macros that each use the next several times, or for a call that lacks its `)`."
            raise SourceError(message, at, hint) from None
        except SourceError as error:
            name, at = self._tokens[0]
            if self._scanner and not at <= error.at <= self._scanner.base + self._scanner.offset:
                error.also(at, f"in this call of macro `{name}`")
            raise
        self._budget.floor = floor
        return self._output

    def _rescan(self) -> None:
        pending, macros, output = self._pending, self._macros, self._output
        while pending:
            token = pending.pop()
            if token[0] in macros:
                self._expand(token)
                output = self._output
            elif token is _END_OF_BODY:
                self._active.popitem()
                output.append((SEAM, self._tokens[0][1]))
            elif token is _END_OF_ARGUMENT:
                call = self._calls.pop()
                call.expanded[call.macro.expanded_parameters[len(call.expanded)]] = output
                self._continue(call)
                output = self._output
            else:
                output.append(token)

    def _expand(self, token: Token) -> None:
        name, at = token
        macro = self._macros[name]
        self._budget.spend(STEPS_TO_EXPAND + len(macro.body))
        if at < 0 or name in self._active or (not self._scanner and self._follows_defined()):
            self._output.append((name, ~position(token)))
        elif macro.is_constant(self._macros):
            self._output += (SEAM, at), *macro.parts[0].tokens, (SEAM, at)
        elif name in BUILT_IN:
            self._output += (SEAM, at), (self._built_in(name, at), at), (SEAM, at)
        elif macro.parameters is None:
            self._enter(macro, at, substitute(macro, [], {}, self._budget))
        elif self._opens_call():
            self._continue(_WaitingCall(macro, at, self._arguments(macro, at), {}, self._output))
        else:
            self._output += token, (SEAM, at)

    def _follows_defined(self) -> bool:
        words = [text for text, _ in without_blanks(self._output[-12:])]
        return words[-1:] == ["defined"] or words[-2:] == ["defined", "("]

    def _built_in(self, name: str, at: int) -> str:
        if name == "__COUNTER__":
            return str(next(self._context.counter))
        start = self._tokens[0][1]
        in_arguments = self._scanner and start <= at < self._scanner.base + self._scanner.offset
        location = self._context.places.locate(at if in_arguments else start)
        self._budget.spend(2 * STEPS_TO_EXPAND + len(location.file) + len(location.text) // 64)
        return str(location.line) if name == "__LINE__" else f'"{escape(location.file)}"'

    def _enter(self, macro: Macro, at: int, body: list[Token]) -> None:
        self._output.append((SEAM, at))
        if self._macros.keys().isdisjoint(map(text_of, body)):
            self._output += body
            self._output.append((SEAM, at))
        else:
            self._active[macro.name] = None
            self._pending.append(_END_OF_BODY)
            self._pending += reversed(body)

    def _continue(self, call: _WaitingCall) -> None:
        """Start on the call's next argument that holds a macro. After the last, go into the body."""
        macro, at, arguments, expanded, output = call
        for index in range(len(expanded), len(macro.expanded_parameters)):
            parameter = macro.expanded_parameters[index]
            argument = arguments[parameter] if parameter < len(arguments) else []
            if not self._macros.keys().isdisjoint(map(text_of, argument)):
                self._budget.spend(STEPS_TO_EXPAND + len(argument))
                self._calls.append(call)
                self._pending.append(_END_OF_ARGUMENT)
                self._pending += reversed(argument)
                self._output = []
                return
            expanded[parameter] = argument
        self._output = output
        self._enter(macro, at, substitute(macro, arguments, expanded, self._budget))

    def _opens_call(self) -> bool:
        """Take the `(` that comes next. If none does, all that is lost is the ends of finished bodies."""
        pending = self._pending
        space: list[Token] = []
        while pending and (pending[-1][0] in BLANKS or pending[-1] is _END_OF_BODY):
            token = pending.pop()
            if token is _END_OF_BODY:
                self._active.popitem()
            elif token[0] == " ":
                space = [token]
        if pending and pending[-1][0] == "(":
            pending.pop()
            return True
        if not pending and self._scanner and self._scanner.opens_call():
            return True
        pending += space
        return False

    def _arguments(self, macro: Macro, at: int) -> list[list[Token]]:
        wanted = len(macro.parameters or ())
        arguments: list[list[Token]] = []
        argument: list[Token] = []
        depth = 0
        for token in self._following():
            text = token[0]
            if text not in _DELIMITERS:
                argument.append(token)
                continue
            if depth or text == "(" or (text == "," and macro.variadic and len(arguments) + 1 == wanted):
                depth += (text == "(") - (text == ")")
                argument.append(token)
                continue
            self._budget.spend(STEPS_TO_READ_TOKEN + 2 * len(argument))
            arguments.append(trimmed(argument))
            argument = []
            if text == ")":
                return _counted(arguments, macro, at)
        raise SourceError(f"this call of macro `{macro.name}` is never closed", at, "Add the missing `)`.")

    def _following(self) -> Iterator[Token]:
        if not self._scanner or self._calls:
            return self._take_pending()
        from_file = self._scanner.tokens(self._budget)
        return chain(self._take_pending(), from_file) if self._pending else from_file

    def _take_pending(self) -> Iterator[Token]:
        pending, active = self._pending, self._active
        while pending:
            token = pending.pop()
            if token is _END_OF_BODY:
                active.popitem()
                yield SEAM, self._tokens[0][1]
            elif token is _END_OF_ARGUMENT:
                return
            else:
                yield (token[0], ~position(token)) if token[0] in active else token


def _counted(arguments: list[list[Token]], macro: Macro, at: int) -> list[list[Token]]:
    required = len(macro.parameters or ()) - macro.variadic
    if not required and arguments == [[]]:
        return []
    if len(arguments) == required or (macro.variadic and len(arguments) > required):
        return arguments
    number = "1 argument" if required == 1 else f"{required} arguments"
    wanted = f"at least {number}" if macro.variadic else number
    hint = f"Its parameters are ({', '.join(macro.parameters or ())})."
    if len(arguments) > required:
        hint += " Only ( ) keep a comma inside an argument; [ ] and { } do not."
    error = SourceError(f"macro `{macro.name}` takes {wanted}, but is given {len(arguments)}", at, hint)
    raise error.also(macro.at, f"macro `{macro.name}` is defined here")
