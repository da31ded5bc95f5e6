"""Computer players at work: their turns, hints, and many games at once."""
