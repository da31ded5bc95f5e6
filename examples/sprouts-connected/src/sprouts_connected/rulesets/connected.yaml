title: Connected Sprouts
description: Each line after the first must touch one that is already drawn.

rules:
  - connected: {parts: 1}

invariants:
  - drawn_parts == 1
  - moves <= 3n - 1
