import pytest

from sprouts_lab.topology.cuts import cuts, joins, rewire
from sprouts_lab.topology.surface_type import non_orientable, orientable

REGIONS = [*map(orientable, range(0, 8, 2)), *map(non_orientable, range(1, 8))]


@pytest.mark.parametrize("region", REGIONS, ids=str)
def test_every_line_raises_the_euler_characteristic_by_one(region):
    for way, touched in [*((w, 1) for w in cuts(region)), *((w, 2) for w in joins(region))]:
        made = rewire(way, (("A",), ("C",)), (("L",), ("R",)), lambda walk: walk[::-1])
        after = sum(
            result.euler_characteristic(len(boundaries))
            for result, boundaries in zip(way.results, made, strict=True)
        )
        assert after == region.euler_characteristic(touched) + 1


def test_the_cuts_of_a_klein_bottle():
    assert sorted(map(str, cuts(non_orientable(2)))) == [
        "one-sided N(1)",
        "separating N(1) N(1)",
        "separating N(2) O(0)",
        "separating O(0) N(2)",
        "two-sided twisted O(0)",
    ]
