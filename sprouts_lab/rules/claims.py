"""The claims that a ruleset makes about its games."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from sprouts_lab.rules.fields import Values, text_place
from sprouts_lab.rules.formula import Formula
from sprouts_lab.rules.formula_parser import parse_claim
from sprouts_lab.rules.surface import Surface, find_surface

CLAIM_NAMES = ("n", "moves", "euler_genus", "spots", "lines", "regions", "survivors")


class Claim(NamedTuple):
    """A statement about every finished game, on `surfaces`, or on all if there are none."""

    formula: Formula
    surfaces: tuple[Surface, ...] = ()

    def __str__(self) -> str:
        where = f" (on {', '.join(map(str, self.surfaces))})" if self.surfaces else ""
        return f"{self.formula}{where}"

    def applies_to(self, surface: Surface) -> bool:
        """Surfaces of one type play alike, so a claim for the plane is one for the sphere too."""
        return not self.surfaces or any(each.type == surface.type for each in self.surfaces)

    def to_data(self) -> Any:
        if not self.surfaces:
            return self.formula.text
        return {"claim": self.formula.text, "surfaces": [each.name for each in self.surfaces]}


def read_claim(values: Values, folder: Path | None) -> Claim:
    text = values["claim"]
    return Claim(
        parse_claim(text.text, CLAIM_NAMES, text_place(text)),
        tuple(find_surface(name.text, folder, name.place) for name in values.get("surfaces", ())),
    )
