"""Generated sets behave as nmlc's builds of them do. Set NFOGEN_SEEDS for a longer run."""

import os
import random

import pytest

import nfogen

from support.loaded import marked_sets
from support.peers import nmlc_build
from support.sets import ENGLISH, header

SETTINGS = """
    param { level { type: int; name: string(STR_A); min_value: 0; max_value: 3; def_value: 1; } }
    param { wide { type: bool; def_value: 1; } lit { type: bool; } }
"""
AT_LOAD = ["level", "wide", "lit", "climate", "derived", "param[0]", 'roadtype_available("R000")']
ON_TILE = ["town_zone", "terrain_type", "random_bits", "level_crossing_status", "level", "traffic_side"]
IN_VEHICLE = ["position_in_consist", "cargo_type_in_veh", "direction", "vehicle_is_in_depot", "curv_info_cur_next"]
OPERATORS = ["+", "-", "*", "&", "|", "^", "==", "!=", "<", ">", "<=", ">=", "&&", "||"]
VEHICLE_PROPERTIES = [
    "speed: {n}0 km/h",
    "speed: ({e}) * 10 mph",
    "power: {n}5 kW",
    "weight: {n}.3 ton",
    "tractive_effort_coefficient: 0.{n}",
    "retire_early: -{n}",
    "length: 3 + wide",
    "cost_factor: {e}",
    "refittable_cargo_classes: bitmask(CC_MAIL, CC_BULK)",
    "cargo_allow_refit: [MAIL]",
    "road_type: BEST",
    "introduction_date: date(19{n:02}, 3, 4)",
]
CALLBACKS = ["power", "purchase_power", "speed", "cargo_capacity", "cost_factor", "articulated_part", "colour_mapping"]


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines = []

    def expression(self, names, depth=3):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(names)
        a, b, c = (self.expression(names, depth - 1) for _ in range(3))
        n, operator = rng.randrange(1, 6), rng.choice(OPERATORS)
        forms = [f"({a} {operator} {b})", f"({a} {operator} {n})", f"({n} {operator} {a})", f"({a} % {n})", f"!{a}"]
        # The `* 3` keeps nmlc from folding the shift into a variable, which it gets wrong.
        return rng.choice([*forms, f"({a} ? {b} : {c})", f"min({a}, {b})", f"hasbit({a} * 3, 1)", f"({a} / {n} << 1)"])

    def switch(self, feature, names, ends, depth=2):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(ends)()
        results = [self.switch(feature, names, ends, depth - 1) for _ in range(3)]
        name = f"w{len(self.lines)}"
        if rng.random() < 0.2:
            self.lines.append(f"random_switch({feature}, SELF, {name}) {{ 2: {results[0]}; 1: {results[1]}; }}")
        else:
            cases = f"0: {results[0]}; 2..{rng.choice(['3', 'level + 2'])}: {results[1]}; {results[2]};"
            self.lines.append(f"switch({feature}, SELF, {name}, {self.expression(names)}) {{ {cases} }}")
        return name

    def sprites(self):
        return f"s{self.rng.randrange(4)}"

    def number(self):
        return f"return {self.expression([*IN_VEHICLE, 'level'], 1)} & 0x7F"

    def branches(self, body):
        """nmlc can run an `else if` that compares with a constant after an earlier branch, so there is none."""
        first, second = self.expression(AT_LOAD), f"{self.expression(AT_LOAD)} > 0"
        forms = [body(), f"if ({first}) {{ {body()} }}"]
        return self.rng.choice([*forms, f"{forms[1]} else if ({second}) {{ {body()} }} else {{ {body()} }}"])

    def type_properties(self):
        value, unit = self.expression(AT_LOAD), self.rng.choice(["km/h", "mph", "m/s"])
        choices = [
            f"speed_limit: ({value} & 7) * 9 {unit}",
            f"speed_limit: {self.rng.randrange(300)} {unit}",
            f"construction_cost: {value} & 0xFF",
            f"introduction_date: date(1950 + ({value} & 3), 1, 1)",
            f"name: string(STR_LANES, {self.rng.randrange(3)}, string(STR_A))",
        ]
        return f"property {{ {self.rng.choice(choices)}; }}"

    def text(self):
        rng = self.rng
        self.lines += ["cargotable { PASS, MAIL } roadtypetable { ROAD, BEST: [R001, ROAD] }", marked_sets(4)]
        self.lines.append(f"derived = {self.expression(AT_LOAD[:4])};")
        for number in range(4):
            layer = self.switch("FEAT_ROADTYPES", ON_TILE, [self.sprites])
            body = f'property {{ label: "R00{number}"; }} {self.branches(self.type_properties)}'
            body += self.branches(lambda layer=layer: f"graphics {{ underlay: {layer}; gui: {self.sprites()}; }}")
            self.lines.append(f"item(FEAT_ROADTYPES, road{number}) {{ {body} }}")
            self.lines.append(self.branches(lambda: f"basecost {{ PR_BUILD_ROAD: {self.expression(AT_LOAD)} & 3; }}"))
        for number in range(3):
            properties = "".join(
                form.format(n=rng.randrange(1, 30), e=f"({self.expression(AT_LOAD)} & 7)") + ";"
                for form in rng.sample(VEHICLE_PROPERTIES, 6)
            )
            entries = {name: [self.number, lambda: "CB_FAILED"] for name in rng.sample(CALLBACKS, 3)}
            entries |= {name: [self.sprites] for name in [*rng.sample(["purchase", "MAIL", "PASS"], 1), "default"]}
            graphics = "".join(f"{k}: {self.switch('FEAT_ROADVEHS', IN_VEHICLE, v)};" for k, v in entries.items())
            properties += "name: string(STR_B); climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH;"
            self.lines.append(
                f"item(FEAT_ROADVEHS, bus{number}) {{ property {{ {properties} }} graphics {{ {graphics} }} }}"
            )
        return header(SETTINGS) + "\n".join(self.lines)


@pytest.mark.parametrize("seed", range(int(os.environ.get("NFOGEN_SEEDS", "3"))))
def test_generated_set(project, seed):
    project.write("lang/english.lng", ENGLISH + '##plural 0\nSTR_LANES :{COMMA} lane{P "" s} of {STRING}\n')
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_A :Straße\n")
    project.write("main.nml", Writer(seed).text())
    project.write("theirs.grf", nmlc_build(project.source))
    project.write("ours.grf", nfogen.compile("main.nml").grf)
    result = project.run("diff", "theirs.grf", "ours.grf")
    assert result.exit_code == 0, result.output
