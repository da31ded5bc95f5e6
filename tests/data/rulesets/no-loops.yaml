move: {loops: false}
