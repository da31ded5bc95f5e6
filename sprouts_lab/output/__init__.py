"""Results and descriptions as tables, in every format that we print."""
