"""Derives what must hold in every game, and tests claims. docs/invariants.md has the proofs."""
