"""What the process returns."""

DONE = 0
REFUTED = 1
BAD_INPUT = 2
NOT_SOLVED = 3
INTERRUPTED = 130
