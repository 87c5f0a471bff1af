"""Goes through the files, copying text, expanding macros and obeying directives."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Problems, Severity, Source, SourceError, did_you_mean
from nfogen.files.reader import Reader
from nfogen.syntax.preprocess import limits
from nfogen.syntax.preprocess.conditions import holds
from nfogen.syntax.preprocess.expander import BUILT_IN, Expansion, ExpansionContext
from nfogen.syntax.preprocess.includes import Includes
from nfogen.syntax.preprocess.macros import Macro, define, macro_name
from nfogen.syntax.preprocess.output import ExpandedSource, ExpandedText
from nfogen.syntax.preprocess.places import COMMAND_LINE, File, Places
from nfogen.syntax.preprocess.scanner import Directive, Scanner
from nfogen.syntax.preprocess.tokens import SEAM, Token, spell, tokenize, trimmed

_OPENERS = ("if", "ifdef", "ifndef")
_BRANCHES = ("elif", "elifdef", "elifndef", "else")
_FILE_NAME = re.compile(r'\s*("[^"]+"|<[^>]+>)')
_LINE_NUMBER = re.compile(r'([0-9]{1,9})(?: ?"(.*)"[ 0-9]*)?')


class _Open(NamedTuple):
    """A file being read. For each `#if` that is open in it, `conditions` has the latest branch."""

    scanner: Scanner
    conditions: list[Directive]


class Preprocessor:
    def __init__(self, reader: Reader, include_folders: Sequence[str]) -> None:
        self._places = Places()
        self._budget = limits.Budget()
        self._context = ExpansionContext(self._places, self._budget)
        self._macros = self._context.macros
        self._output = ExpandedText()
        self._open: list[_Open] = []
        self._warned: set[tuple[str, str]] = set()
        self.includes = Includes(reader, include_folders)
        self.problems = Problems(self._places)
        self._handlers: dict[str, Callable[[Directive], None]] = {
            "define": self._define,
            "undef": self._undefine,
            "include": self._include,
            **dict.fromkeys(_OPENERS, self._if),
            **dict.fromkeys(_BRANCHES, self._leave_branch),
            "endif": self._continue_condition,
            "line": self._line,
            "pragma": self._pragma,
            "error": self._report,
            "warning": self._report,
        }

    def predefine(self, head: str, body: str) -> None:
        file = File(COMMAND_LINE, f"{head} {body}".replace("\n", " "))
        base = self._places.add(file).base
        self._obey(Directive("define", base, file.text, base))

    def run(self, path: str, text: str) -> Source:
        self._enter(File(path, text), None)
        while self._open:
            scanner, conditions = self._open[-1]
            self._copy_text(scanner)
            if directive := scanner.directive():
                self._obey(directive)
            elif conditions:
                raise _never_ended(conditions[-1])
            else:
                self._open.pop()
        return ExpandedSource(path, self._output, self._places)

    def _enter(self, file: File, included_at: int | None) -> None:
        self._open.append(_Open(Scanner(self._places.add(file, included_at), self._obey), []))

    def _copy_text(self, scanner: Scanner) -> None:
        """Copy up to the next directive, with macros expanded."""
        text, base = scanner.text, scanner.base
        start = scanner.offset or 1
        while token := scanner.next_macro(self._macros):
            name, at = token
            macro = self._macros[name]
            self._output.copy(text[start : at - base], base + start)
            tokens = self._expand_call(macro, token, scanner)
            start = scanner.offset
            if macro.parameters is not None and base + start == at + len(name):
                start = at - base
            else:
                self._output.expand(macro, at, tokens, text[start : start + 1])
        self._output.copy(text[start : scanner.offset], base + start)

    def _expand_call(self, macro: Macro, name: Token, scanner: Scanner) -> list[Token]:
        try:
            self._budget.spend(limits.STEPS_PER_CALL)
            if not macro.is_constant(self._macros):
                return Expansion(self._context, [name], scanner).run()
            self._budget.spend(len(macro.body))
            return [(SEAM, name[1]), *macro.parts[0].tokens, (SEAM, name[1])]
        except limits.OverBudget:
            raise limits.too_much_work(name[1]) from None

    def _obey(self, directive: Directive) -> None:
        try:
            self._budget.spend(limits.STEPS_PER_DIRECTIVE)
            self._handlers.get(directive.name, self._other)(directive)
        except limits.OverBudget:
            if self._budget.left >= 0:
                raise
            raise limits.too_much_work(directive.at) from None

    def _tokens(self, directive: Directive) -> list[Token]:
        if len(directive.rest) > limits.MAX_DIRECTIVE_LENGTH:
            message = f"this directive is over the limit of {limits.MAX_DIRECTIVE_LENGTH:,} characters"
            raise SourceError(message, directive.at, "Split it into several macros.")
        return tokenize(directive.rest, directive.rest_at, self._budget)

    def _expanded(self, directive: Directive) -> list[Token]:
        return trimmed(Expansion(self._context, self._tokens(directive)).run())

    def _warn(self, warning: SourceError) -> None:
        if len(self._warned) < limits.MAX_WARNINGS:
            key = (str(self._places.locate(warning.at)), warning.message)
            if key not in self._warned:
                self._warned.add(key)
                self.problems.add(warning, Severity.WARNING)

    def _define(self, directive: Directive) -> None:
        macro = define(self._tokens(directive), directive.at)
        _refuse_built_in(macro.name, macro.at)
        earlier = self._macros.get(macro.name)
        if earlier and not macro.same_as(earlier):
            hint = f"The new definition counts from here on. Put `#undef {macro.name}` before it if that is meant."
            warning = SourceError(f"macro `{macro.name}` is defined again, differently", macro.at, hint)
            self._warn(warning.also(earlier.at, "the earlier definition"))
        self._macros[macro.name] = macro

    def _undefine(self, directive: Directive) -> None:
        name, at = macro_name(self._tokens(directive), directive.at)
        _refuse_built_in(name, at)
        self._macros.pop(name, None)

    def _include(self, directive: Directive) -> None:
        self._budget.spend(limits.STEPS_PER_INCLUDE)
        at = directive.rest_at + len(directive.rest) - len(directive.rest.lstrip())
        match = _FILE_NAME.match(directive.rest) or _FILE_NAME.match(spell(self._expanded(directive), self._budget))
        if not match:
            raise SourceError("`#include` needs a file name", at, 'Write it in quotes: `#include "src/roads.pnml"`.')
        if file := self.includes.open(match[1], self._open[-1].scanner.inclusion.file.path, at):
            self._check_nesting(file, at)
            self._output.copy("\n", directive.at)
            self._enter(file, at)

    def _check_nesting(self, file: File, at: int) -> None:
        inclusions = [each.scanner.inclusion for each in self._open]
        repeats = [index for index, inclusion in enumerate(inclusions) if inclusion.file is file]
        too_deep = len(inclusions) > limits.MAX_INCLUDE_DEPTH
        too_large = self._places.size + len(file.text) > limits.MAX_CHARACTERS
        if repeats and (too_deep or too_large or len(repeats) >= limits.MAX_SELF_INCLUSIONS):
            hint = "Remove one `#include` of the circle, or start the file with `#pragma once`."
            error = SourceError(f"`{file.path}` includes itself without end", at, hint)
            for inclusion in inclusions[repeats[-1] + 1 :]:
                error.also(inclusion.included_at or 0, f"`{inclusion.file.path}` is included here")
            raise error
        if too_deep:
            message = f"includes are nested deeper than the limit of {limits.MAX_INCLUDE_DEPTH}"
            raise SourceError(message, at, "Include the files one after another from the main file.")
        if too_large:
            raise limits.too_much_text(at)

    def _if(self, directive: Directive) -> None:
        self._open[-1].conditions.append(directive)
        while directive.name != "endif" and not self._holds(directive):
            directive = self._skip_branch()

    def _leave_branch(self, directive: Directive) -> None:
        """Skip the other branches, since the one that was taken ends here."""
        self._continue_condition(directive)
        while directive.name != "endif":
            directive = self._skip_branch()

    def _holds(self, directive: Directive) -> bool:
        if directive.name.endswith("def"):
            name, _ = macro_name(self._tokens(directive), directive.at)
            return (name in self._macros) != directive.name.endswith("ndef")
        if directive.name == "else":
            return True
        tokens = self._expanded(directive)
        self._budget.spend(len(tokens) * limits.STEPS_TO_EXPAND)
        return holds(tokens, self._macros, directive.at)

    def _skip_branch(self) -> Directive:
        """Skip to the next branch or the `#endif`, and return it."""
        scanner, conditions = self._open[-1]
        depth = 0
        while directive := scanner.skip_to_directive():
            self._budget.spend(limits.STEPS_PER_DIRECTIVE)
            if not depth and (directive.name in _BRANCHES or directive.name == "endif"):
                self._continue_condition(directive)
                return directive
            depth += (directive.name in _OPENERS) - (directive.name == "endif")
        raise _never_ended(conditions[-1])

    def _continue_condition(self, directive: Directive) -> None:
        conditions = self._open[-1].conditions
        if not conditions:
            hint = "Remove it, or add its `#if` in the same file."
            raise SourceError(f"`#{directive.name}` has no `#if`", directive.at, hint)
        earlier = conditions.pop()
        if directive.name != "endif":
            if earlier.name == "else":
                error = SourceError(f"`#{directive.name}` comes after `#else`", directive.at, "Is an `#endif` missing?")
                raise error.also(earlier.at, "the `#else`")
            conditions.append(directive)
        if directive.name in ("else", "endif") and (extra := self._tokens(directive)):
            hint = "Make it a comment with `//`. For a further condition, write `#elif`."
            self._warn(SourceError(f"the text after `#{directive.name}` is ignored", extra[0][1], hint))

    def _line(self, directive: Directive) -> None:
        match = _LINE_NUMBER.fullmatch(spell(self._expanded(directive), self._budget))
        if not match:
            raise SourceError("expected a line number", directive.at, 'Write `#line 12` or `#line 12 "file"`.')
        scanner = self._open[-1].scanner
        scanner.inclusion.renumber(scanner.offset, int(match[1]), match[2] and match[2].replace("\\\\", "\\"))

    def _pragma(self, directive: Directive) -> None:
        if spell(self._tokens(directive), self._budget) == "once":
            self.includes.only_once(self._open[-1].scanner.inclusion.file.path)

    def _report(self, directive: Directive) -> None:
        message = f"#{directive.name} {spell(self._tokens(directive), self._budget)}".rstrip()
        report = SourceError(message, directive.at, "The source itself asks for this message.")
        if directive.name == "error":
            raise report
        self._warn(report)

    def _other(self, directive: Directive) -> None:
        """Obey what has no handler: a line marker such as `# 12 "file"`, a lone `#`, or a mistake."""
        tokens = self._tokens(directive)
        if not directive.name and tokens and tokens[0][0].isdigit():
            self._line(directive)
        elif directive.name or tokens:
            hint = did_you_mean(directive.name, self._handlers, "A comment starts with `//`, not with `#`.")
            raise SourceError(f"unknown directive `#{directive.name or tokens[0][0]}`", directive.at, hint)


def _refuse_built_in(name: str, at: int) -> None:
    if name in BUILT_IN:
        raise SourceError(f"`{name}` is built in and cannot be changed", at, "Choose another name.")


def _never_ended(directive: Directive) -> SourceError:
    hint = "Add `#endif` in the same file. If it is there, a string or comment that is not closed hides it."
    return SourceError(f"this `#{directive.name}` has no `#endif`", directive.at, hint)
