"""A script written against a release's command line keeps working."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

from promises.interface import commands, hooks, run, run_line
from promises.records import each_recorded

import nfogen

# Of these JSON values only the type is promised: they are sentences, or follow from how the work was done.
FREE_VALUES = (
    ".absent",
    ".breaks_saves",
    ".change",
    ".driver.version",
    ".hint",
    ".introduced_by",
    ".markdown",
    ".message",
    ".message.text",
    ".help.text",
    ".shortDescription.text",
    ".reason",
    ".sampled[]",
    ".scenarios",
    ".unknown[]",
    ".when[]",
)


def assert_takes_the_same(name, promised, now):
    """A flag or argument may take more than it did, but no less."""
    assert (now["values"], now.get("default")) == (promised["values"], promised.get("default")), name
    assert promised.get("required") or not now.get("required"), name
    assert now.get("repeats") == promised.get("repeats"), name
    if "choices" in now:
        assert "choices" in promised and set(promised["choices"]) <= set(now["choices"]), name
        assert now["any_case"] or not promised["any_case"], name
    if "range" in now:
        assert "range" in promised, name
        (low, high), (promised_low, promised_high) = limits(*now["range"]), limits(*promised["range"])
        assert low <= promised_low and promised_high <= high, name


def limits(low, high):
    return -math.inf if low is None else low, math.inf if high is None else high


@each_recorded("commands.json")
def test_flags_stay(release, name, promised):
    flags = commands()[name]["flags"]
    for spellings, facts in promised["flags"].items():
        found = [now for names, now in flags.items() if set(spellings.split()) <= set(names.split())]
        assert found, f"no flag is spelled in all of these ways: {spellings}"
        assert_takes_the_same(spellings, facts, found[0])
    assert not any(now.get("required") for now in flags.values())


@each_recorded("commands.json")
def test_arguments_stay(release, name, promised):
    arguments, count = commands()[name]["arguments"], len(promised["arguments"])
    for number, (facts, now) in enumerate(zip(promised["arguments"], arguments[:count], strict=True), 1):
        assert_takes_the_same(f"argument {number}", facts, now)
    assert not any(added["required"] for added in arguments[count:])


def broken_promises(promised, now, path=""):
    """Where JSON has lost or changed something. An object may gain keys, and a list of objects may gain objects."""
    if type(now) is not type(promised):
        return [f"{path} was {promised!r}, and is {now!r}"]
    if isinstance(promised, dict):
        gone = [f"{path}.{key} is gone" for key in promised if key not in now]
        kept = [key for key in promised if key in now]
        return gone + [each for key in kept for each in broken_promises(promised[key], now[key], f"{path}.{key}")]
    if path == ".sampled":  # A later release may cover what this one sampled.
        return [f"{path} has {item!r}" for item in now if not isinstance(item, str)]
    if isinstance(promised, list) and (f"{path}[]".endswith(FREE_VALUES) or dict in map(type, promised + now)):
        return [each for item in promised for each in broken_in_closest(item, now, f"{path}[]")]
    return [] if now == promised or path.endswith(FREE_VALUES) else [f"{path} was {promised!r}, and is {now!r}"]


def broken_in_closest(promised, items, path):
    return min((broken_promises(promised, item, path) for item in items), key=len, default=[f"{path} is empty"])


@each_recorded("runs.json")
def test_command_lines_give_the_same_exit_code_files_and_json(release, inputs, name, promised):
    result = run_line(name)
    assert result.exit_code == promised["exit"], result.output
    assert [path for path in promised["writes"] if not Path(path).exists()] == []
    if "json" in promised:
        assert broken_promises(promised["json"], json.loads(result.stdout)) == []


def test_the_module_runs_as_a_program(inputs):
    """The other tests run the commands within this process. Without a file, `compile` reads standard input."""
    program = [sys.executable, "-m", "nfogen"]
    subprocess.run([*program, "compile", "--grf", "piped.grf"], input=Path("clean.nml").read_bytes(), check=True)
    assert Path("piped.grf").read_bytes() == nfogen.compile("clean.nml").grf
    assert subprocess.run([*program, "lint", "findings.nml"], capture_output=True).returncode == 1


def test_nfogen_cache_dir_moves_the_cache(inputs):
    assert run("compile", "roads.nml", env={"NFOGEN_CACHE_DIR": "own-cache"}).exit_code == 0
    assert os.listdir("own-cache")


def test_no_color_turns_colour_off(inputs):
    for arguments in (("lint", "warning.nml"), ("compile", "broken.nml")):
        assert "\x1b[" in run(*arguments, color=True, env={"NO_COLOR": None}).output
        assert "\x1b[" not in run(*arguments, color=True, env={"NO_COLOR": "1"}).output


@each_recorded("hooks.json")
def test_pre_commit_hooks_stay(release, name, promised):
    assert hooks().get(name) == promised
