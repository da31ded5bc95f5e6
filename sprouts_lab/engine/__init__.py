"""The rules of play: the full Board, and the Position that it reduces to for solving."""
