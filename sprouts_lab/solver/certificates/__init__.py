"""Proofs of who wins, which can be checked without trusting any solver."""
