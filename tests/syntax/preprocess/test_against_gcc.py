"""Random programs give the tokens that gcc gives, and fail where it fails."""

import random
import subprocess

import pytest

from nfogen.diagnostics import InputError

from support.peers import require

OBJECTS = ["A", "B", "C"]
FUNCTIONS = {"F": ["x"], "G": ["x", "y"], "H": [], "V": ["x", "..."], "W": ["..."]}
PLAIN = ["a", "b", "1", "20", "+", "-", "<", "=", ";", "(1..5)", "km/h", '"s\\n A"', "/* A, ) */", "__LINE__"]
NUMBERS = ["0", "1", "2", "7", "63", "010", "0xFF", "0b11", "3u", "5L", "'a'", "'\\n'", "0xFFFFFFFFFFFFFFFF"]
NAMES = ["N", "missing", "defined N", "defined(missing)", "KNOWN", "TWICE(4)"]
OPERATORS = ["+", "-", "*", "/", "%", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||", ","]


def gcc(text):
    command = [require("gcc", "install the package gcc"), "-E", "-P", "-w", "-x", "c", "-nostdinc", "-undef", "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def phrase(rng, parameters, depth=0):
    text = ""
    for _ in range(rng.randrange(4)):
        word = piece(rng, parameters, depth)
        must_part = text[-1:].isalnum() or text[-1:] == "_" or text[-1:] == word[:1]
        text += " " * (must_part or rng.random() < 0.5) + word
    return text


def piece(rng, parameters, depth):
    roll = rng.random()
    if roll < 0.3 and depth < 3:
        name = rng.choice(list(FUNCTIONS))
        count = rng.randint(1, 3) if "..." in FUNCTIONS[name] else len(FUNCTIONS[name])
        arguments = ",".join(phrase(rng, parameters, depth + 1) for _ in range(count))
        return f"{rng.choice([name, name, name + ' ', ''])}({arguments})"
    if roll < 0.5:
        return rng.choice([*OBJECTS, *FUNCTIONS])
    if roll < 0.8 and parameters:
        name, other = rng.choice(parameters), rng.choice(parameters)
        forms = [name, name, name, f"#{name}", f"{name} ## {other}", f"a##{name}", f"{name}##1"]
        if name == "__VA_ARGS__" and not depth:
            forms += [f"(a, ## {name})", f"__VA_OPT__(b {other})"]
        return rng.choice(forms)
    return rng.choice(PLAIN)


def macro_program(rng):
    lines = [f"#define {name} {phrase(rng, [])}" for name in OBJECTS]
    for name, parameters in FUNCTIONS.items():
        usable = [parameter.replace("...", "__VA_ARGS__") for parameter in parameters]
        lines.append(f"#define {name}({', '.join(parameters)}) {phrase(rng, usable)}")
    lines += [phrase(rng, []) + " ;" for _ in range(4)]
    return "\n".join(lines) + "\n"


def condition(rng, depth=0):
    roll = rng.random()
    if depth > 3 or roll < 0.2:
        return rng.choice(NUMBERS + NAMES)
    first, second = condition(rng, depth + 1), condition(rng, depth + 1)
    if roll < 0.35:
        return f"{rng.choice('-+~!')} {first}"
    if roll < 0.5:
        return f"({first})"
    if roll < 0.6:
        return f"{first} ? {second} : {condition(rng, depth + 1)}"
    return f"{first} {rng.choice(OPERATORS)} {second}"


def condition_program(rng):
    head = "#define N -3\n#define KNOWN defined(N)\n#define TWICE(n) n + n\n"
    first, second = condition(rng), condition(rng)
    bits = "".join(f"#if ({first}) >> {bit} & 1\nbit{bit}\n#endif\n" for bit in (0, 1, 2, 5, 31, 63))
    return f"{head}{bits}#if ({first}) < 0\nnegative\n#elif {second}\nsecond\n#else\nneither\n#endif\n"


@pytest.mark.parametrize("program", [macro_program, condition_program])
def test_random_programs(project, program):
    compared = 0
    for seed in range(300):
        text = program(random.Random(seed))
        theirs = gcc(text)
        if not theirs.returncode:
            assert project.expand(text) == " ".join(project.words(theirs.stdout)), text
            compared += 1
        elif "pasting" not in theirs.stderr:
            with pytest.raises(InputError):
                project.run(text)
    assert compared > 150
