start:
  - {figure: claw, size: 3, count: n}
