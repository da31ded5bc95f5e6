"""The values of positions: winner, nimber, lengths and trees."""
