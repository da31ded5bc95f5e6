"""The rulesets and surfaces that ship with Sprouts Lab, and those in the user's folder."""

from importlib.resources import files
from pathlib import Path

import sprouts_lab as sl


def _folders(name: str) -> list[Path]:
    shipped = [Path(str(file)) for file in files(f"sprouts_lab.{name}").iterdir()]
    return [
        *sorted(file for file in shipped if file.suffix == ".yaml"),
        sl.home() / name,
        sl.home(),
    ]


@sl.hookimpl
def sprouts_rulesets() -> list[Path]:
    return _folders("rulesets")


@sl.hookimpl
def sprouts_surfaces() -> list[Path]:
    return _folders("surfaces")
