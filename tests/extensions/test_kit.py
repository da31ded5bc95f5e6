"""`new --package` and `schema`. The tutorial's test installs a new package and runs its tests."""

import tomllib
from pathlib import Path

import jsonschema
import pytest
import yaml

import sprouts_lab as sl

ROOT = Path(__file__).parents[2]


def test_a_package_takes_its_name_as_people_type_it(cli, scratch):
    assert cli("new", "Sprouts_Café 2", "--package", "-o", "here").status == 0
    project = tomllib.loads((scratch / "here/pyproject.toml").read_text())["project"]
    assert project["name"] == "sprouts-cafe-2"
    assert project["entry-points"] == {"sprouts_lab": {"cafe-2": "sprouts_cafe_2"}}
    sl.load_plugin("here/src/sprouts_cafe_2/__init__.py")
    assert sl.solve("cafe-2", n=1).winner == "second"


def test_a_package_keeps_the_rules_of_what_it_extends(cli):
    assert cli("new", "mine", "--package", "--extends", "girth", "--extends", "misere").status == 0
    sl.load_plugin("mine/src/sprouts_mine/__init__.py")
    ruleset = sl.load_ruleset("mine")
    assert list(map(str, ruleset.rules)) == ["girth (k = 4)", "mine (lives = 3)"]
    assert ruleset.ending.name == "misere"


@pytest.mark.parametrize("existing", ["mine", "mine/notes.txt"])
def test_a_package_overwrites_nothing(cli, write, scratch, existing):
    write(existing, "precious")
    outcome = cli("new", "mine", "--package")
    assert outcome.status == 2 and "exists already" in outcome.err
    assert [file.read_text() for file in scratch.rglob("*") if file.is_file()] == ["precious"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["girth"], "is taken"),
        (["lab"], "is taken"),
        (['a"b'], "needs a name"),
        (["."], "needs a name"),
        (["mine", "--extends", "nromal"], "did you mean 'normal'"),
        (["mine", "--extends", "local.yaml"], "only an installed ruleset"),
    ],
)
def test_a_package_that_could_not_work_is_not_written(cli, scratch, arguments, cause):
    outcome = cli("new", "--package", *arguments)
    assert outcome.status == 2 and cause in outcome.err
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("kind", ["ruleset", "surface"])
def test_every_shipped_file_passes_the_schema(cli, kind):
    schema = cli("schema", kind).json
    files = [*ROOT.glob(f"{kind}s/*.yaml"), *ROOT.glob(f"examples/**/{kind}s/*.yaml")]
    assert len(files) >= 8
    for file in files:
        jsonschema.validate(yaml.safe_load(file.read_text()), schema)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("ruleset", "endng: misere"),
        ("ruleset", "move: {loop: false}"),
        ("ruleset", "spots: {x: {live: 4}}"),
        ("ruleset", "start: [{figure: ring, size: 2, inside: [{spott: dot}]}]"),
        ("ruleset", "players: 1"),
        ("surface", "glueing: a a"),
    ],
)
def test_what_the_loader_refuses_fails_the_schema(cli, write, kind, text):
    with pytest.raises(sl.SproutsError):
        (sl.parse_ruleset if kind == "ruleset" else sl.parse_surface)(text)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), cli("schema", kind).json)


def test_schema_names_the_kinds_of_file(cli):
    assert "choose from ruleset, surface" in cli("schema", "game").err
