"""The type of a compact surface, holes aside: an empty hole changes no game."""

from __future__ import annotations

from typing import NamedTuple

from sprouts_lab.names import counted


class SurfaceType(NamedTuple):
    """Whether a surface is orientable, and its Euler genus: 2 per handle, 1 per crosscap."""

    euler_genus: int = 0
    orientable: bool = True

    def __str__(self) -> str:
        return f"{'O' if self.orientable else 'N'}({self.euler_genus})"

    @property
    def genus(self) -> int:
        """The number of handles, or of crosscaps if the surface is not orientable."""
        return self.euler_genus // 2 if self.orientable else self.euler_genus

    def euler_characteristic(self, holes: int = 0) -> int:
        return 2 - self.euler_genus - holes

    def connected_sum(self, other: SurfaceType) -> SurfaceType:
        return SurfaceType(
            self.euler_genus + other.euler_genus, self.orientable and other.orientable
        )

    def describe(self, holes: int = 0) -> str:
        """The surface's everyday name, such as "a Möbius band" or "a torus with 2 holes"."""
        if name := _EVERYDAY_NAMES.get((self, holes)):
            return name
        features = [counted(holes, "hole")] if holes else []
        name = _EVERYDAY_NAMES.get((self, 0))
        if name is None:
            name = "a sphere"
            features.insert(0, counted(self.genus, "handle" if self.orientable else "crosscap"))
        return f"{name} with {' and '.join(features)}"


SPHERE = SurfaceType()


def orientable(euler_genus: int) -> SurfaceType:
    return SurfaceType(euler_genus, True)


def non_orientable(euler_genus: int) -> SurfaceType:
    return SurfaceType(euler_genus, False)


_EVERYDAY_NAMES = {
    (SPHERE, 0): "a sphere",
    (SPHERE, 1): "a disc",
    (SPHERE, 2): "a cylinder",
    (orientable(2), 0): "a torus",
    (non_orientable(1), 0): "a projective plane",
    (non_orientable(1), 1): "a Möbius band",
    (non_orientable(2), 0): "a Klein bottle",
}
