start:
  - {spot: cross, count: n}
