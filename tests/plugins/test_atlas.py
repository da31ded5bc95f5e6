import re
import runpy
from pathlib import Path

import sprouts_lab as sl

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(ROOT / "docs/make_atlas.py")
PAGE = (ROOT / "docs/atlas.md").read_text("utf-8")


def test_the_page_has_every_shipped_ruleset_and_begins_as_the_solver_says():
    for file in (ROOT / "rulesets").glob("*.yaml"):
        row = re.search(rf"^\| `{file.stem}` \| (.*) \|$", PAGE, re.M)[1]
        printed = [cell[0] for cell in re.sub("</?b>", "", row).split(" | ")]
        solved = sl.compare(file.stem, SCRIPT["SURFACES"], 1, values="winner", jobs=1)
        assert printed == [SCRIPT["SIGNS"][each.winner] for each in solved]


def test_its_pictures_exist():
    pictures = re.findall(r"!\[.*\]\((.*)\)", PAGE)
    assert sorted(ROOT / "docs" / each for each in pictures) == sorted(ROOT.glob("docs/atlas/*"))


def test_a_cell_marks_what_differs_from_the_plane():
    plane, other = (
        SCRIPT["winners_within"]("normal", surface, 4, 60) for surface in ("plane", "crosscaps-1")
    )
    assert SCRIPT["cell"](other, plane) == "2<b>1</b>1 1"


def test_a_cell_keeps_what_it_reached_when_time_runs_out():
    assert 1 <= len(SCRIPT["winners_within"]("territory", "plane", 20, 0.5)) < 20
