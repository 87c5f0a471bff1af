"""Seeded random NML, heavy in load-time code and switch expressions."""

import random

SETTINGS = """
    param 0 { level { type: int; name: string(STR_A); min_value: 0; max_value: 3; def_value: 1; } }
    param 1 { fast { type: bool; name: string(STR_B); def_value: 1; } wired { type: bool; name: string(STR_DESC); } }
    param 2 { size { type: int; name: string(STR_NAME); min_value: 2; max_value: 4; def_value: 2; } }
"""
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OPERATORS = ("+", "-", "*", "&", "|", "^")


class Generator:
    def __init__(self, seed):
        self._rng = random.Random(seed)
        self._names = ["level", "size", "fast", "wired", "climate", "param[0]"]

    def source(self):
        lines = [f"first = {self._number(2)};", "second = 3;"]
        self._names += ["first", "second"]
        lines += [f'spriteset(s{n}, "gfx/sheet.png") {{ [{n}, 0, 8, 8, 0, 0] }}' for n in range(3)]
        lines.append(self._item('property { label: "AVNU"; sort_order: first + second; }'))
        lines += [self._statement(3) for _ in range(4)]
        self._names += ["terrain_type", "town_zone", "random_bits"] * 2
        lines.append(f"switch(FEAT_ROADTYPES, SELF, pick, {self._number(3)}) {{ 0: s0; 1..3: s1; s2; }}")
        return "\n".join([*lines, self._item("graphics { gui: pick; }")]) + "\n"

    def _item(self, body):
        return f"item(FEAT_ROADTYPES, avenue, 0) {{ {body} }}"

    def _statement(self, depth):
        kind = self._rng.randrange(8 if depth else 4)
        if kind == 0:
            return f"{self._rng.choice(['first', 'second', 'param[0]'])} = {self._number(2)};"
        if kind == 1:
            return self._item(f"property {{ speed_limit: ({self._number(1)}) km/h; }}")
        if kind < 4:
            name = self._rng.choice(["construction_cost", "maintenance_cost", "map_colour", "sort_order"])
            return self._item(f"property {{ {name}: {self._number(2)}; }}")
        text = f"if ({self._condition(2)}) {self._body(depth)}"
        for _ in range(self._rng.choice([0, 0, 1, 2])):
            text += f" else if ({self._condition(1)}) {self._body(depth)}"
        return text + f" else {self._body(depth)}" * self._rng.randrange(2)

    def _body(self, depth):
        return "{\n" + "\n".join(self._statement(depth - 1) for _ in range(self._rng.randint(1, 2))) + "\n}"

    def _condition(self, depth):
        kind = self._rng.randrange(8 if depth else 5)
        if kind < 3:
            return f"{self._variable(depth - 1)} {self._rng.choice(_COMPARISONS)} {self._rng.randrange(4)}"
        if kind == 3:
            return self._rng.choice(["fast", "!wired", "hasbit(level, 1)", "level < size"])
        if kind == 4:
            return self._rng.choice(['grf_future_status("ABCD")', 'roadtype_available("AVNU")', "size"])
        if kind == 5:
            return f"!({self._condition(depth - 1)})"
        return f"({self._condition(depth - 1)}) {'&&' if kind == 6 else '||'} ({self._condition(depth - 1)})"

    def _variable(self, depth):
        name = self._rng.choice(self._names)
        if depth <= 0 or self._rng.randrange(2):
            return name
        return f"({name} {self._rng.choice(_OPERATORS)} {self._number(depth - 1)})"

    def _number(self, depth):
        kind = self._rng.randrange(9 if depth > 0 else 2)
        if kind == 0:
            return str(self._rng.randrange(1, 9))
        if kind < 4:
            return self._variable(depth)
        if kind == 4:
            return f"({self._variable(depth)} {self._rng.choice(['/', '%', '<<', '>>'])} {self._rng.randrange(1, 4)})"
        if kind == 5:
            return f"{self._rng.choice(['min', 'max'])}({self._variable(depth - 1)}, {self._number(depth - 1)})"
        if kind == 6:
            return f"({self._condition(depth - 1)})"
        return f"(({self._condition(depth - 1)}) ? {self._number(depth - 1)} : {self._number(depth - 1)})"
