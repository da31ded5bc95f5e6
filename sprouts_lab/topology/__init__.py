"""Surface types, gluing words and the table of cuts. Nothing here knows of games."""
