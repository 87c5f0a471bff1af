"""Sources that use each name that the installed nmlc has for a feature, with an item for each use."""

from importlib import import_module
from random import Random

from nfogen.spec.rows import Answer, Kind, Wire

from support import mutants
from support.peers import find_nmlc

# Where a value that follows from the row would not do, or would not show enough. By name, or by feature and name.
VALUES = {
    "speed": ["1 km/h", "127 km/h", "128 km/h", "88 mph", "499 km/h", "30 m/s", "33", "7 nfo", "n km/h", "(n + 1) mph"],
    ("FEAT_AIRCRAFT", "speed"): [*(f"{n} km/h" for n in range(13, 3200, 97)), "555 mph", "250", "n * 9 km/h", "n mph"],
    "speed_limit": ["0", "160 km/h", "161 km/h", "88 mph", "n km/h"],
    "power": ["0", "1234 hp", "999 kW", "n * 20 hpM"],
    "weight": ["0 ton", "61.6 ton", "9000 kg", "n / 2 ton"],
    ("FEAT_TRAINS", "weight"): ["0 ton", "61.6 ton", "256 ton", "1279 ton", "n * 12 ton"],
    "track_type": ["MONO", "[MGLV]", "[MONO, MGLV]", "[]"],
    "aircraft_type": ["AIRCRAFT_TYPE_HELICOPTER", "AIRCRAFT_TYPE_SMALL", "AIRCRAFT_TYPE_LARGE", "n & 3"],
    "ocean_speed_fraction": ["0", "0.7", "1", "9 nfo", "n nfo"],
    "length": ["1", "8", "4.75", "2.4", "n % 8 + 1"],
    "curve_speed_mod": ["0.3", "-0.25", "-128"],
    "refittable_cargo_classes": ["bitmask(CC_BULK)", "[bitmask(CC_BULK, CC_MAIL), bitmask(CC_COVERED)]"],
}
VALUES |= {
    ("FEAT_STATIONS", "tile_flags"): ["[1, 2, 4, 7]", str([5] * 10)],
    ("FEAT_STATIONS", "general_flags"): ["bitmask(STAT_FLAG_EXTENDED_FOUNDATIONS)", "n & 31", "1.5"],
    ("FEAT_HOUSES", "years_available"): ["[0, 0xFFFF]", "[1950 + n, 2100]", "[0, -1]"],
    ("FEAT_AIRPORTS", "years_available"): ["[1950, 2000]", "[0, -1]"],
    "availability_mask": ["[ALL_TOWNZONES, ALL_CLIMATES | bitmask(ABOVE_SNOWLINE)]", "[n & 31, n & 15]"],
    "probability": ["0.5", "3", "n / 10"],
    "end_of_life_date": ["date(2050, 1, 1)", "0xFFFFFFFF"],
    "price_factor": ["147", "100.5", "-5", "n"],
    "prospect_chance": ["0", "0.75", "1", "10"],
    "input_multiplier_2": ["[]", "[0.3]", "[2, 1.5]"],
    "prod_cargo_types": ["[]", "[MAIL]", "[COAL, PASS]"],
    "conflicting_ind_types": ["[]", "[industry_type(IND_TYPE_NEW, 3), INDUSTRYTYPE_FOREST]"],
    ("FEAT_CARGOS", "weight"): ["0", "0.0625", "1.5 ton", "250 kg"],
    "size": ["[2, 15]"],
}
# The entries of `graphics` that take no picture, or that need others beside them.
_LAYOUTS = "sprite_layouts: [tile_a, tile_b];"
ENTRIES = {
    "sprite_layouts": _LAYOUTS,
    "custom_spritesets": f"custom_spritesets: [b]; {_LAYOUTS}",
    **{name: f"{name}: STORE_TEMP(n, 0x100); {_LAYOUTS}" for name in ("prepare_layout", "purchase_prepare_layout")},
}


def nmlc_module(name):
    find_nmlc()
    import_module("nml.main")  # Its modules import each other in a circle.
    return import_module(f"nml.{name}")


def property_names(feature):
    return list(nmlc_module("actions.action0properties").properties[feature.number])


def callback_names(feature):
    return list(nmlc_module("actions.action3_callbacks").callbacks[feature.number])


def variable_names(feature, scope):
    """Those of `SELF` or of `PARENT`, without the ones that every switch has."""
    known = nmlc_module("actions.action2var_variables").varact2features[feature.number]
    found = known.self_scope if scope == "SELF" else known.parent_scope
    return [*found.vars_normal, *found.vars_60x] if found else []


class Items:
    """Writes numbered items. Past the feature's last ID, it goes on in another source."""

    def __init__(self, feature):
        self.feature, self.lines, self.names = feature, [], []

    def add(self, name, properties="", graphics="", before=""):
        number = len(self.names) % self._room
        text = mutants.item(self.feature, properties, graphics).replace(", it)", f", it, {self._first + number})")
        text = (before + text).replace('"ITEM"', f'"I{number:03X}"').replace('"a/b"; ', f'"i/{number}"; ')
        self.lines.append(text.replace(", it,", f", it{number},").replace("top#", f"top{number}"))
        self.names.append(name)

    def sources(self):
        chunks = (self.lines[start : start + self._room] for start in range(0, len(self.lines), self._room))
        return [mutants.PRELUDE + "".join(lines) for lines in chunks]

    @property
    def _first(self):
        return self.feature.first_free_id

    @property
    def _room(self):
        return min(self.feature.ids - self._first, 50 if self.feature.reserves else 1000)


def add_property(items, name):
    feature = items.feature
    row = next(row for row in feature.properties if row.name == name)
    values = VALUES.get((feature.name, name)) or VALUES.get(name) or mutants.values_for(Random(0), row)
    is_identity = row.value.kind in (Kind.LABEL, Kind.TEXT) or row.comes_first  # Every item has it already.
    for value in [] if is_identity and row.wire is not Wire.NONE else values:
        items.add(name, f"{name}: {value};")


def add_callback(items, name):
    feature = items.feature
    row = next((row for row in feature.callbacks if row.name == name), None)
    default = f"default: {mutants.leaf(feature, 'a')};" if feature.has_default and name != "default" else ""
    if row is None or row.answer is Answer.GRAPHICS:
        items.add(name, graphics=ENTRIES.get(name, f"{name}: {mutants.leaf(feature, 'b')};") + default)
        return
    result = "return string(STR_A)" if row.answer is Answer.TEXT else "return 2"
    chain = mutants.switch(feature, "current_year", f"1950: {result}; CB_FAILED;", name="top#")
    items.add(name, graphics=f"{name}: {result}; {default}")
    items.add(name, graphics=f"{name}: top#; {default}", before=chain)


def add_variable(items, name, scope):
    feature = items.feature
    rows = (*feature.variables_of(scope == "PARENT"), *feature.provided_variables)
    written_as_calls = [row for row in rows if row.name.startswith(f"{name}(")]
    for row in written_as_calls or [next(row for row in rows if row.name == name)]:
        _add_read(items, row, scope)


def _add_read(items, row, scope):
    feature, name = items.feature, row.name
    argument = mutants.ARGUMENTS.get(row.argument)
    if argument is None:
        entry = mutants.ENTRIES[row.argument][1].strip('"')
        is_station = "industry" not in feature.noun  # nmlc wants a number there, and a label here.
        argument = f"({entry})" if row.argument == "cargo" and is_station else f'("{entry}")'
    first, second = mutants.leaf(feature, "a"), mutants.leaf(feature, "b")
    chain = mutants.switch(
        feature, f"{name}{argument}", f"1: {first}; 3..6: {first}; 300..40000: {first}; {second};", "top#", scope
    )
    flags = (
        f"{feature.property_at(row.only_if.property).name}: {row.only_if.is_set << row.only_if.bit};"
        if row.only_if
        else ""
    )
    items.add(name, flags, f"{'default' if feature.has_default else feature.layers[1].name}: top#;", chain)
