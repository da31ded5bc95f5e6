import re

import pytest

import sprouts_lab as sl


@pytest.mark.parametrize(
    ("name", "euler_genus", "orientable", "holes"),
    [
        ("plane", 0, True, 1),
        ("sphere", 0, True, 0),
        ("cylinder", 0, True, 2),
        ("TORUS", 2, True, 0),
        ("double_torus", 4, True, 0),
        ("Möbius Band", 1, False, 1),
        ("projective-plane", 1, False, 0),
        ("Klein Bottle", 2, False, 0),
        ("klein", 2, False, 0),
        ("handles-0", 0, True, 0),
        ("handles-50", 100, True, 0),
        ("Crosscaps 7", 7, False, 0),
    ],
)
def test_built_in_surfaces(name, euler_genus, orientable, holes):
    surface = sl.load_surface(name)
    assert (surface.euler_genus, surface.orientable, surface.holes) == (
        euler_genus,
        orientable,
        holes,
    )


def test_counts_instead_of_a_word():
    surface = sl.parse_surface("handles: 1\ncrosscaps: 1\nholes: 2")
    assert (surface.euler_genus, surface.orientable, surface.holes) == (3, False, 2)


def test_a_surface_plays_by_its_word_and_not_its_name(write):
    disguised = write("torus.yaml", "name: torus\ngluing: x x")
    assert sl.solve("normal", disguised, 2).winner == "first"
    assert sl.solve("normal", "torus", 2).winner == "second"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gluing: a b a a", "1:15: side a is used 3 times"),
        ("gluing: a a\nhandles: 1", "2:1: give either gluing or handles"),
        ("name: flat", "1:1: a surface needs gluing"),
        ("handles: 51", "1:10: handles is 51; the limit is 50"),
        ("handles: 30\ncrosscaps: 1", "the genus is 61; the limit is 50"),
        ("crosscaps: -1", "a whole number from 0"),
        ("glueing: a a", "1:1: unknown key 'glueing'; did you mean 'gluing'?"),
        ("start: {spot: dot}", "this is a ruleset"),
    ],
)
def test_bad_surfaces_are_explained(text, cause):
    with pytest.raises(sl.SproutsError, match=re.escape(cause)):
        sl.parse_surface(text)
