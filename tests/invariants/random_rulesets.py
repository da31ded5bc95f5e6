"""Seeded random rulesets that use every kind of piece, spot and formula."""

import random

import yaml

SURFACES = ["plane", "plane", "torus", "projective-plane", "klein-bottle", "crosscaps-3"]
COUNTS = [1, 1, "n", "n", "n - 1", "n % 2", "n // 2", "n/2", "min(n, 2)", "max(n - 2, 0)", 0]
COUNTS += ["2^(n - 1)", "abs(n - 2)", "ceil(n/3)", "n^2 - 2n + 1", "2 - n", "(1 + (-1)^n)/2"]
SIZES = [1, 2, 3, 3, 4, 4, 5, "n", "n + 1", "2 + n % 2", "min(n + 1, 4)"]
GRAPHS = [["A-B"], ["A-A"], ["A-B", "B-C"], ["A-B", "A-B"], ["A-B", "B-C", "C-A"], ["A-A", "A-B"]]
POSITIONS = ["0", "22", "1a1a", "AB|AB", "0@1", "2.2@-1", "1+1", "ab.ab@1", "2A|A2@-2", "2222"]
ADDS = [["dot"], ["dot"], ["cross"], ["cross"], ["nothing"], ["dot", "nothing"], ["a"], ["b"]]
ADDS += [["cross", "dot"], ["cross", "nothing"], ["a", "dot"], ["b", "cross"], ["tee"]]


def random_ruleset(rng: random.Random) -> str:
    def piece(depth=0):
        common = {"count": rng.choice(COUNTS)}
        kind = {"spot": rng.choice(["dot", "dot", "cross", "a", "b"])}
        match rng.randrange(7):
            case 0:
                return common | kind | {"lines": rng.choice(GRAPHS)}
            case 1:
                return common | {"position": rng.choice(POSITIONS)}
            case 2:
                figure = rng.choice(["ring", "ring", "path", "claw"])
                inside = [piece(1)] if figure == "ring" and depth < rng.randrange(2) else []
                size = rng.choice(COUNTS)
                return common | kind | {"figure": figure, "size": size, "inside": inside}
        return common | kind

    return yaml.safe_dump(
        {
            "spots": {
                "a": {"lives": rng.choice(SIZES)},
                "b": {"arms": rng.choice(SIZES)},
                "tee": {"arms": 3},
            },
            "start": [piece() for _ in range(rng.choice([1, 1, 2]))],
            "move": {"adds": rng.choice(ADDS), "loops": rng.random() < 0.65},
            "ending": rng.choice(["normal", "misere"]),
            "players": rng.choice([2, 2, 2, 3]),
        }
    )
