"""Reading the docs, for the tests that run their examples."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def blocks(page):
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


def commands(text):
    """Each command of a console block, with the output that is shown for it."""
    return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M)


def shows(output, expected):
    """Whether the expected lines occur in order, whatever the spacing; `...` is any text."""
    lines = iter(" ".join(line.split()) for line in output.splitlines())
    patterns = (
        ".*".join(map(re.escape, " ".join(line.split()).split("...")))
        for line in expected.splitlines()
    )
    return all(any(re.fullmatch(pattern, line) for line in lines) for pattern in patterns)
