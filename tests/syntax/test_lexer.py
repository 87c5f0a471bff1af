"""The C extension gives the tokens that the regular expression gives."""

import random
import sys
import tracemalloc
from pathlib import Path

import pytest

from nfogen.diagnostics import Problems, Source, SourceError
from nfogen.syntax import lexer
from nfogen.syntax.parser import parse

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/*/*.nml"))
PIECES = [
    *lexer.TOKEN_TYPES,
    *lexer.PUNCTUATION,
    *lexer.PRECEDENCE,
    *[
        "0",
        "1",
        "7",
        "09",
        "123456789",
        "4294967295",
        "0x",
        "0X",
        "0xF",
        "0xfffffff",
        "0x80000000",
        "1.5",
        ".",
        "x",
        "g",
        "_",
        "raw",
        "raws",
        "km",
        "m",
        "s",
        "snow",
        "@",
        "`",
        "'",
    ],
    *("/*", "*/", "//", '"', '"a b"', '"\\""', "\\", '\n# 3 "a.nml"\n', "#", "raw { 1 * 1 00 }", "raw { a: 1; }"),
    *(" ", " ", " ", "\n", "\t", "\v", "\f", "\r", "\x1c", "\0", "\xa0", "é", "\u0161", "\U0001f68b", "\udc80"),
]


def outcome(tokens_of, text):
    try:
        tokens = list(tokens_of(text))
    except SourceError as error:
        return error.message, error.at
    fields = ("type", "at", "name", "value", "written", "text")
    return [(type(token), *(repr(getattr(token, name, None)) for name in fields)) for token in tokens]


@pytest.fixture
def extension():
    pytest.importorskip("nfogen.syntax._lexer")


def test_random_text_gives_the_same_tokens(extension):
    rng, whole = random.Random(1), 0
    for _ in range(20_000):
        text = "".join(rng.choices(PIECES, k=rng.randrange(8)))
        expected = outcome(lexer.Tokens, text)
        assert outcome(lexer.all_tokens, text) == expected, text
        whole += isinstance(expected, list)
    assert whole > 5_000


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.parent.name)
def test_examples_give_the_same_tokens(extension, path):
    text = path.read_text("utf-8")
    assert outcome(lexer.all_tokens, text) == outcome(lexer.Tokens, text)


def test_the_extension_frees_what_it_makes(extension):
    text = 'switch(name, 1000, 0x1000, "text", a == 1.5) { return [-300]; } ' * 50
    tracemalloc.start()
    for _ in range(100):
        outcome(lexer.all_tokens, text + "@")
        lexer.all_tokens(text)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 50_000


def test_parsing_works_without_the_extension(monkeypatch):
    monkeypatch.setitem(sys.modules, "nfogen.syntax._lexer", None)
    assert isinstance(lexer.all_tokens(""), lexer.Tokens)
    (constant,) = parse(Problems(Source("a.nml", "const a = 0x10;")))
    assert (constant.name.name, constant.value.value, constant.value.at) == ("a", 16, 10)
