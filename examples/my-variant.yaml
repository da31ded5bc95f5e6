# Begun with `sprouts-lab new my-variant`, and then edited.
format: 1
name: my-variant
description: A cross joins the dots, and no line may end where it began.

start:
  - {spot: dot, count: n}
  - {spot: cross}

move:
  loops: false
