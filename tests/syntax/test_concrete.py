"""The editor mode of the parser."""

import random
from pathlib import Path

import pytest

from nfogen.diagnostics import Problems, Source
from nfogen.syntax.concrete import Node, parse_concrete
from nfogen.syntax.concrete_tokens import COMMENT, DIRECTIVE, SKIPPED
from nfogen.syntax.parser import parse

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*/main.nml"))


def shape(node):
    """A tree as nested lists of its texts. A token that the parser supplied is its kind."""
    if isinstance(node, Node):
        return [node.rule, *map(shape, node.children)]
    return node.kind if node.is_missing else node.text


def statements(text):
    """Each statement that did parse, with one space between its tokens."""
    tree = parse_concrete(text)
    assert tree.written() == text
    return [" ".join(map(shape, each.tokens())) for each in tree.root.children[:-1]]


def trivia(text, kind):
    return [each.text for token in parse_concrete(text).root.tokens() for each in token.before if each.kind == kind]


def compilers_errors(text):
    problems = Problems(Source("a.nml", text))
    parse(problems)
    return problems.found


def test_brackets_and_the_spelling_of_numbers_are_kept():
    tree = parse_concrete("x = -(0x0A + 1.50) > 2 ? f(a, b,) : param[007];")
    guard = ["operators", "-", ["operand", "(", ["operators", "0x0A", "+", "1.50"], ")"], ">", "2"]
    call = ["call", "f", "(", "a", ",", "b", ",", ")"]
    subscript = ["subscript", "param", ["array", "[", "007", "]"]]
    assert shape(tree.root) == [
        "start",
        ["assignment", "x", "=", ["ternary", guard, "?", call, ":", subscript], ";"],
        "",
    ]


def test_lists_are_flat():
    sprites, conditional, _ = parse_concrete(
        "spriteset(a) { [] top: t() } if (a) {} else if (b) {} else {}"
    ).root.children
    labelled = ["labelled", "top", ":", ["call", "t", "(", ")"]]
    assert shape(sprites.children[-1]) == ["sprites", "{", ["array", "[", "]"], labelled, "}"]
    body = ["body", "{", "}"]
    assert shape(conditional)[1:] == ["if", "(", "a", ")", body, "else", "if", "(", "b", ")", body, "else", body]


def test_a_node_has_both_ends():
    text = "// é\nitem(F, a) {\n  property { speed: 5 km/h; }\n}  "
    field = next(each for each in parse_concrete(text).root.walk() if getattr(each, "rule", "") == "field")
    assert text[field.start : field.end] == "speed: 5 km/h;"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_comments_and_directives_are_kept(line_end):
    lines = ["\ufeff#define A(x) \\", '  "//" x /* a', "b */ // c", "/* d */ # if A", "x = 1; // e", "#endif"]
    text = line_end.join(lines)
    assert statements(text) == ["x = 1 ;"]
    assert not parse_concrete(text).errors
    assert trivia(text, DIRECTIVE) == [line_end.join(lines[:3])[1:], "# if A", "#endif"]
    assert trivia(text, COMMENT) == ["/* d */", "// e"]


@pytest.mark.parametrize(
    ("text", "parsed", "skipped", "errors"),
    [
        ("a = 1\nb = 2;", ["a = 1 SEMICOLON", "b = 2 ;"], "", 1),
        ("a = ;\nb = f(2;", ["a = NAME ;", "b = f ( 2 RPAR ;"], "", 2),
        ("property {\n spe\n a: 1;\n b: 2;\n}", ["property { a : 1 ; b : 2 ; }"], "spe", 1),
        ("property {\n a: @;\n b: 1;\n c: 1 1 1;\n}", ["property { b : 1 ; }"], "a:@;c:111;", 2),
        ("property {\n a: 1;\nswitch(a) { 1; }", ["property { a : 1 ; RBRACE", "switch ( a ) { 1 ; }"], "", 1),
        ("if (a) { if (b) { if (c) { x", ["if ( a ) { if ( b ) { if ( c ) { RBRACE RBRACE RBRACE"], "x", 1),
        ("swich(a) { 1: b; c; }\nx = 1;", ["x = 1 ;"], "swich(a){1:b;c;}", 1),
        ("}\nx = 1;", ["x = 1 ;"], "}", 1),
        ("cargotable { }\nx = 1;", ["cargotable { NAME }", "x = 1 ;"], "", 1),
        ("tilelayout a { }\nx = 1;", ["x = 1 ;"], "tilelayouta{}", 1),
        ('a = "b;\nc = "d";\ne = "f";', ['c = "d" ;', 'e = "f" ;'], 'a="b;', 1),
        ("a = 1; /* b = 2;", ["a = 1 ;"], "/* b = 2;", 1),
        ("a = 1; raw { 1 * 1 00", ["a = 1 ;"], "raw { 1 * 1 00", 1),
        ("const 1 = 2;", ["const 1 = 2 ;"], "", 1),
    ],
)
def test_what_did_parse_is_returned(text, parsed, skipped, errors):
    assert statements(text) == parsed
    assert "".join(trivia(text, SKIPPED)) == skipped
    assert len(parse_concrete(text).errors) == errors


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.parent.name)
def test_both_modes_find_the_same_statements(path):
    text = path.read_text()
    tree = parse_concrete(text)
    assert (tree.errors, tree.written()) == ([], text)
    assert [each.start for each in tree.root.children[:-1]] == [each.at for each in parse(Problems(Source("", text)))]


def test_both_modes_agree_on_damaged_text_and_no_character_is_lost():
    dice = random.Random(1)
    texts = [path.read_text() for path in EXAMPLES]
    pieces = [*'{}()[];:,="?@\n', "/*", "..", " if ", " else ", " switch ", " raw {", " 1 ", " km/h", " param "]
    for _ in range(150):
        blocks = dice.choice(texts).split("\n\n")
        text = "\n".join(dice.sample(blocks, 2))
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text) + 1)
            text = text[:at] + dice.choice(["", dice.choice(pieces)]) + text[at + dice.choice([0, 1, 20]) :]
        tree = parse_concrete(text)
        assert tree.written() == text
        assert bool(tree.errors) == bool(compilers_errors(text)), text
