"""Makes the pictures in docs/images: `python docs/make_pictures.py`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

import sprouts_lab as sl

IMAGES = Path(__file__).with_name("images")


def keep_small(name: str, png: bytes) -> None:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.quantize().save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    drawings = {
        "klein-bottle": sl.draw("normal", surface="klein-bottle", random=True, seed=5, view="3d"),
        "brussels": sl.draw("brussels", surface="torus", n=2, random=True, seed=3),
        "storyboard": sl.draw(
            "normal", surface="torus", n=2, random=True, seed=5, view="storyboard"
        ),
        "options": sl.draw("normal", n=2, moves="1(3)2", view="options"),
        "graph": sl.draw("normal", n=2, view="graph"),
    }
    for name, drawing in drawings.items():
        keep_small(name, drawing.render("png"))
    sl.draw("normal", IMAGES / "torus.gif", surface="torus", random=True, seed=3)

    table = sl.compare(
        ["normal", "brussels"],
        ["plane", "torus", "projective-plane"],
        "1..5",
        values="winner,nimber,lengths",
    )
    with tempfile.TemporaryDirectory() as folder:
        plot = Path(folder, "plot.png")
        table.plot(plot)
        keep_small("comparison", plot.read_bytes())


if __name__ == "__main__":
    main()
