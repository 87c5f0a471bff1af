"""A program written against a release's Python API keeps working."""

import functools
import re

import pytest
from promises.interface import python_api
from promises.records import each_recorded, recorded

import nfogen

TUPLE_RULE = "A released tuple's items never change. Add an attribute that is no item, as docs/api.md says."

today = functools.cache(python_api)


def of_kind(*kinds):
    return each_recorded("api.json", lambda facts: facts["kind"] in kinds)


def assert_same_calls_work(promised, parameters):
    """Keyword-only parameters have no order that a caller could see."""
    assert [each for each in promised if each not in parameters] == [], "a kind, name or default has changed"
    added = [each for each in parameters if each not in promised and not each.startswith("variadic")]
    assert [each for each in added if " = " not in each] == [], "a new parameter needs a default"
    by_position = [each for each in promised if not each.startswith(("keyword-only", "variadic keyword"))]
    assert parameters[: len(by_position)] == by_position


@each_recorded("api.json")
def test_names_stay(release, name, promised):
    assert name in today()
    assert today()[name]["kind"] == promised["kind"]
    assert set(promised.get("bases", ())) <= set(today()[name].get("bases", ()))


@of_kind("function")
def test_functions_take_and_return_the_same(release, name, promised):
    assert_same_calls_work(promised["parameters"], today()[name]["parameters"])
    assert today()[name]["returns"] == promised["returns"]


@of_kind("class", "named tuple")
def test_classes_keep_their_constructors_methods_and_properties(release, name, promised):
    now = today()[name]
    assert_same_calls_work(promised["parameters"], now["parameters"])
    assert set(promised["properties"]) <= set(now["properties"])
    for method, parameters in promised["methods"].items():
        assert_same_calls_work(parameters, now["methods"][method])


@of_kind("named tuple")
def test_tuples_keep_their_length_order_and_types(release, name, promised):
    """Even an item at the end would break `grf, diagnostics, dependencies = nfogen.compile(source)`."""
    assert today()[name]["items"] == promised["items"], TUPLE_RULE


@of_kind("enum")
def test_enums_keep_their_members(release, name, promised):
    assert promised["members"].items() <= today()[name]["members"].items()


def tuples_within(value, type_text, api):
    """Checks a value against a recorded type, and yields the name of each named tuple in it."""
    if value is None:
        assert type_text.endswith(" | None")
        return
    name = type_text.removesuffix(" | None")
    if items := re.fullmatch(r"tuple\[(.*), \.\.\.\]", name):
        assert isinstance(value, tuple)
        for item in value:
            yield from tuples_within(item, items[1], api)
    elif name.startswith(("dict[", "Mapping[")):
        assert {(type(path), type(data)) for path, data in value.items()} == {(str, bytes)}
    elif "items" in api.get(name, ()):
        fields = dict(item.split(": ") for item in api[name]["items"])
        assert isinstance(value, tuple)
        assert list(value) == [getattr(value, field) for field in fields], TUPLE_RULE
        assert list(value._asdict()) == list(fields), TUPLE_RULE
        assert value._replace() == value._make(value) == value
        yield name
        for field, text in fields.items():
            yield from tuples_within(getattr(value, field), text, api)
    else:
        assert name in [cls.__name__ for cls in type(value).__mro__]


def test_real_results_unpack_as_they_did(release, inputs):
    api = recorded(release, "api.json")
    results = {
        "compile": nfogen.compile("findings.nml"),
        "decode": nfogen.decode("roads.grf", format="nfo"),
        "diff": nfogen.diff("roads.grf", "changed.grf"),
        "explain": nfogen.explain(),
        "info": nfogen.info("roads.grf", "fatal.nml"),
        "lint": nfogen.lint("findings.nml"),
        "new": nfogen.new("started"),
        "preview": nfogen.preview("warning.nml", baseset=False),
    }
    seen = {name for call, result in results.items() for name in tuples_within(result, api[call]["returns"], api)}
    assert seen == {name for name, facts in api.items() if facts["kind"] == "named tuple"}


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        ("compile", ["broken.nml"], {}),
        ("compile", ["absent.nml"], {}),
        ("decode", ["broken.grf"], {}),
        ("diff", ["roads.grf", "broken.grf"], {}),
        ("info", ["broken.grf"], {}),
        ("lint", ["clean.nml"], {"config": "broken.toml"}),
        ("new", ["lang"], {}),
        ("preview", ["broken.nml"], {"baseset": False}),
    ],
)
def test_bad_input_raises_input_error(inputs, function, arguments, options):
    with pytest.raises(nfogen.InputError) as raised:
        getattr(nfogen, function)(*arguments, **options)
    (error,) = raised.value.diagnostics
    assert isinstance(raised.value.diagnostics, tuple) and isinstance(error, nfogen.Diagnostic)
    assert error.severity is nfogen.Severity.ERROR
    assert error.message in str(raised.value)


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        ("compile", ["clean.nml"], {"target": "no-such-target"}),
        ("compile", ["clean.nml"], {"palette": "no-such-palette"}),
        ("decode", ["roads.grf"], {"format": "no-such-format"}),
        ("diff", ["roads.grf", "roads.grf"], {"target": "no-such-target"}),
        ("explain", ["no-such-rule"], {}),
        ("info", ["roads.grf"], {"climate": "no-such-climate"}),
        ("lint", ["clean.nml"], {"select": ["no-such-rule"]}),
        ("lint", [], {}),
        ("preview", [], {}),
    ],
)
def test_a_bad_argument_raises_value_error(inputs, function, arguments, options):
    with pytest.raises(ValueError):
        getattr(nfogen, function)(*arguments, **options)


def test_places_and_severities_print_as_they_did():
    assert str(nfogen.Location("main.nml")) == "main.nml"
    assert str(nfogen.Location("main.nml", 3, 7)) == "main.nml:3:7"
    assert str(nfogen.Location("main.grf", sprite=5, offset=255)) == "main.grf: sprite 5, offset 0xFF"
    assert f"{nfogen.Severity.WARNING}" == "warning"


def test_the_version_can_be_read():
    assert re.match(r"\d+\.\d+", nfogen.__version__)
