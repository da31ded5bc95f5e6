"""Plays games at n = 3 by strokes in Chromium, and times the page from each lifting of the pen.

    python benchmarks/web.py [--games 3]

It prints a Markdown table, and exits with 1 if a target is missed.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

# In place of this folder, or this file would be taken for the tests' package of the same name.
sys.path.pop(0)
sys.path.append(str(Path(__file__).parents[1] / "tests"))
from web.hand import legal_stroke
from web.sandbox import Sandbox, chromium
from web.served import Server, serving

SURFACES = ("plane", "torus", "klein-bottle", "projective-plane")
SECONDS_TO_SHOW = 0.3
SECONDS_TO_ANSWER = 2.0

# `shown` gets the time from the pen's lifting to the first frame of each new picture.
STOPWATCH = """() => {
  let lifted;
  addEventListener("pointerup", () => { lifted = performance.now(); window.shown = []; }, true);
  const note = () => window.shown?.push((performance.now() - lifted) / 1000);
  new MutationObserver(() => board.ariaBusy === "false" && requestAnimationFrame(note))
    .observe(board, { attributeFilter: ["aria-busy"] });
}"""


def timed_game(sandbox: Sandbox, server: Server, surface: str) -> list[list[float]]:
    sandbox.set_up(surface=surface, computer=True)
    times = []
    while sandbox.turn.inner_text() == "Your move":
        count = sandbox.moves.count()
        stroke = legal_stroke(server, sandbox.script())
        if stroke is None:
            break  # every move left goes through a glued side
        # Planning has warmed the server's cache for this very stroke, so draw a slightly other one.
        sandbox.drag(*[(x + 0.001, y) for x, y in stroke])
        sandbox.wait_for_moves(count + 1)
        sandbox.page.wait_for_timeout(500)  # until the picture has come to rest
        times.append(sandbox.page.evaluate("shown"))
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=3, help="on each surface")
    games = parser.parse_args().games
    missed = False
    print("| Surface | Strokes | Shown: median | worst | Answered: median | worst |")
    print("|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        chromium() as browser,
    ):
        sandbox = Sandbox(browser.new_page(viewport={"width": 1366, "height": 820}), server.url)
        sandbox.page.evaluate(STOPWATCH)
        for surface in SURFACES:
            times = [each for _ in range(games) for each in timed_game(sandbox, server, surface)]
            shown = [each[0] for each in times]
            answered = [each[1] for each in times if len(each) > 1]
            figures = [f(each) for each in (shown, answered) for f in (statistics.median, max)]
            print(f"| {surface} | {len(times)} | {' | '.join(f'{x:.2f} s' for x in figures)} |")
            missed |= max(shown) > SECONDS_TO_SHOW or max(answered) > SECONDS_TO_ANSWER
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
