import pytest

CASES = {
    "object": ("#define A 5\nA AB _A A_", "5 AB _A A_"),
    "function": ("#define P(n) ((n) * 4)\nP(P(3))", "( ( ( ( 3 ) * 4 ) ) * 4 )"),
    "space before the parenthesis": ("#define P (n)\nP(1)", "( n ) ( 1 )"),
    "name without a call": ("#define F(x) x\nF + F\n\n(2)", "F + 2"),
    "call over lines": ("#define F(a, b) b a\nF(1, // one, )\n (2,\n3))", "( 2 , 3 ) 1"),
    "empty arguments": ("#define F(a, b) [a|b]\n#define N() n\nF(,) N( )", "[ | ] n"),
    "continuation": ("#define A 1 \\\n 2 \\ \t\n 3\nA\\\nB A", "AB 1 2 3"),
    "continued comment": ("// note \\\n#define A 1\nA", "A"),
    "undef": ("#define A 1\nA\n#undef A\nA", "1 A"),
    "late binding": ("#define A B\n#define B 1\nA\n#undef B\n#define B 2\nA", "1 2"),
    "paste": ("#define S(n) set_ ## n ## _gfx\n#define X 1\nS(X) S()", "set_X_gfx set__gfx"),
    "paste is rescanned": ("#define C(a, b) a##b\n#define AB 7\nC(A, B)", "7"),
    "paste of a range": ("#define R(a, b) a##..##b\nR(1, 5)", "1 . . 5"),
    "quote": ('#define Q(x) #x\nQ(  a  +\n"b\\n" )', r'"a + \"b\\n\""'),
    "quoted path": ("#define Q(x) #x\n#define P(n) Q(gfx/n.png)\nP(1)", '"gfx/1.png"'),
    "variadic": ("#define V(a, ...) a: [__VA_ARGS__]\nV(1, 2, 3) V(1)", "1 : [ 2 , 3 ] 1 : [ ]"),
    "named variadic": ("#define V(rest...) [rest]\nV(1, 2)", "[ 1 , 2 ]"),
    "comma before nothing": ("#define V(a, ...) f(a, ##__VA_ARGS__)\nV(1) V(1, 2)", "f ( 1 ) f ( 1 , 2 )"),
    "optional": ("#define V(a, ...) a __VA_OPT__(+ __VA_ARGS__)\nV(1); V(1, 2)", "1 ; 1 + 2"),
    "no recursion": ("#define A B a\n#define B A b\nA B", "A b a B a b"),
    "a passed name stays passed": ("#define A A x\n#define I(v) v\nI(I(A))", "A x"),
    "call finished by the text": ("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"),
    "call opened by a macro": ("#define F(a) <a>\n#define OPEN F(1\nOPEN 2)", "< 1 2 >"),
    "condition among arguments": ("#define F(a) [a]\nF(\n#if 0\n1\n#else\n2\n#endif\n)", "[ 2 ]"),
    "strings and comments": ('#define A 1\n"A \\" A" /* A */ A // A', '"A \\" A" 1'),
    "comment marks in a string": ('#define U "http://a/*"\nU U', '"http://a/*" "http://a/*"'),
    "apostrophes": ("#define A 1 // it's\n/* don't */ A\n#if 0\nit's 5\" wide\n#endif\nA", "1 1"),
    "directive in a comment": ("/*\n#error no\n*/ a", "a"),
    "directive in a string": ('#define A 1\n"x\n#error A\n" A', '"x\n#error A\n" 1'),
    "directive after a comment": ("/* c */ # /* d */ define A /* e\n */ 1\nA", "1"),
    "lone hash and pragma": ("#\n#pragma pack\na", "a"),
    "built in": ("#define L __LINE__\n__FILE__ L\nL __COUNTER__ __COUNTER__", '"main.pnml" 2 3 0 1'),
    "line": ('#line 40 "a.nml"\n__LINE__ __FILE__', '40 "a.nml"'),
    "elif": ("#define A 2\n#if A == 1\na\n#elif A == 2\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b"),
    "ifdef": ("#define A\n#ifdef A\na\n#endif\n#ifndef A\nb\n#elifndef B\nc\n#endif", "a c"),
    "skipped directives": ("#if 0\n#if (\n#else\n#bad\n#endif\n#error\n#else\na\n#endif", "a"),
    "short circuit": ("#if 0 && 1/0 || (1 ? 2 : 1/0)\na\n#endif", "a"),
    "C arithmetic": ("#if -7/2 == -3 && -7%2 == -1 && -1 > 0u && 010 == 8\na\n#endif", "a"),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_expansion(project, text, expected):
    assert project.expand(text) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("N km/h", "5 km/h"),
        ("5 km/UNIT", "5 km/h"),
        ("1..5", "1..5"),
        ("1..N", "1.. 5"),
        ("N..N", "5 .. 5"),
        ("0x1N", "0x1N"),
        ("1-LOW", "1- -2"),
        ("<SAME(<)", "< <"),
        ("SAME(a)SAME(b)c", "a b c"),
        ("SAME(/)SAME()/", "/ /"),
    ],
)
def test_tokens_are_parted_only_where_they_would_merge(project, line, expected):
    defines = {"N": "5", "UNIT": "h", "LOW": "-2", "SAME(x)": "x"}
    assert project.run(line, defines).source.text == expected


def test_text_without_macros_is_unchanged(project):
    text = 'a  /* b\n#c */\n\t"d" // e\n'
    assert project.run(text, {"X": "1"}).source.text == text


def test_defines(project):
    assert project.expand("ADD(N, 2) NONE", defines={"N": "1", "ADD(a,b)": "a + b", "NONE": ""}) == "1 + 2"
