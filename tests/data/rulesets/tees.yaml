spots:
  tee: {arms: 3}
start:
  - {spot: tee, count: n}
move: {adds: tee}
