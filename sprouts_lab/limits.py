"""The sizes past which input is refused. They are listed for users in docs/commands.md."""

from sprouts_lab.errors import Place, SproutsError

FILE_BYTES = 1024 * 1024
NESTING = 32
YAML_VALUES = 100_000
FORMULA_CHARACTERS = 1000
N = 200
START_SPOTS = 1000
POSITION_CORNERS = 200_000
GENUS = 50
HOLES = 50
LIVES = 12
ARMS = 200
PLAYERS = 12
GRID_ROWS = 20_000


def enforce(what: str, value: int, limit: int, place: Place | None = None) -> None:
    if value > limit:
        raise SproutsError(f"{what} is {value}; the limit is {limit}", place)
