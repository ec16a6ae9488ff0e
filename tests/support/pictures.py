"""Make the manual's pictures and animation from the real program in a terminal. Needs the DejaVu fonts."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageFont

from bayes_arcade.core.storage.store import Store
from tests.balance.bots import PERFECT
from tests.support.driving import in_terminal
from tests.support.runs import reach, stored
from tests.support.terminal import KEYS

WIDTH, HEIGHT = 12, 24
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
PICTURES = {
    "die": ("lab die --seed maple", "s" + " space" * 20),
    "scales": ("play court --level 2 --seed maple", "tab right tab"),
    "debrief": ("play hand --level 2 --seed fern", "space tab right tab space left enter 6 0 enter x"),
    "case": ("case marrow --seed a", "space " * 4 + "x down space x down"),
    "circuit": ("circuit", "2 right"),
    "coin": ("lab coin --heads 7 --tosses 10 --seed maple", "space"),
}
# The animation: for each scene, its command and then keys, where a number is a pause in seconds.
SCENES = {
    "circuit": "1.8 enter 1.6 enter 1.8 enter 1.8 up 0.9 enter 3.4",
    "case marrow --seed a": "1.0 space 1.0 space 1.0 space 1.0 space 2.0",
    "lab die --seed maple": "s 0.3 " + "space 0.1 " * 20 + "1.8",
}
FRAME = 0.05  # seconds


def photograph(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            pen.rectangle((x, y, x + WIDTH, y + HEIGHT), fill=f"#{cell.bg}")
            if "\u2800" <= cell.data <= "\u28ff":
                for bit, (across, down) in enumerate(BRAILLE_DOTS):
                    if ord(cell.data) >> bit & 1:
                        left, top = x + 1 + across * 6, y + 1 + down * 6
                        pen.ellipse((left, top, left + 3, top + 3), fill=f"#{cell.fg}")
            elif cell.data.strip():
                pen.text((x, y), cell.data, font=fonts[cell.bold], fill=f"#{cell.fg}")
    return image


@contextmanager
def home_with_a_run():
    with tempfile.TemporaryDirectory() as home:
        with closing(Store(Path(home) / "player.sqlite3")) as store:
            stored(store, reach(PERFECT, "fern", "table", 8))
        yield home


def film(arguments, script):
    """Each different screen, and how long it stayed. They are photographed afterwards, since that is slow."""
    screens, seconds = [], []
    with home_with_a_run() as home, in_terminal(arguments, BAYES_ARCADE_HOME=home) as terminal:
        terminal.wait_for("help")
        terminal.settle()
        for step in script.split():
            is_pause = "." in step
            if not is_pause:
                terminal.press(KEYS.get(step, step), quiet=0.02)
            for _ in range(round(float(step) / FRAME) if is_pause else 1):
                buffer = {row: cells.copy() for row, cells in terminal.screen.buffer.items()}
                if not screens or buffer != screens[-1].buffer:
                    screens.append(SimpleNamespace(buffer=buffer, columns=80, lines=24))
                    seconds.append(0)
                seconds[-1] += FRAME
                terminal.press(quiet=0.02, patience=FRAME)
    return zip(map(photograph, screens), seconds)


if __name__ == "__main__":
    folder = Path(__file__).parents[2] / "assets" / "pictures"
    folder.mkdir(exist_ok=True)
    for name, (arguments, keys) in PICTURES.items():
        with home_with_a_run() as home, in_terminal(arguments, BAYES_ARCADE_HOME=home) as terminal:
            terminal.wait_for("help")
            for key in keys.split():
                terminal.press(KEYS.get(key, key))
            terminal.settle()
            photograph(terminal.screen).quantize(128).save(folder / f"{name}.png", optimize=True)
    frames, seconds = zip(*(frame for scene in SCENES.items() for frame in film(*scene)))
    first, *rest = (frame.quantize(64, dither=Image.Dither.NONE) for frame in frames)
    durations = [round(1000 * one) for one in seconds]
    first.save(folder / "arcade.gif", save_all=True, append_images=rest, duration=durations, loop=0)
