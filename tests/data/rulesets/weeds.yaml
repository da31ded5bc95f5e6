move: {adds: [dot, nothing]}
