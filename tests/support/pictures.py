"""Make the README's pictures by driving the real program on a pseudo-terminal. Needs the DejaVu fonts."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.driving import in_terminal
from tests.support.terminal import KEYS

WIDTH, HEIGHT = 12, 24
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
PICTURES = {
    "die": ("lab die --seed maple", "s" + " space" * 20),
    "scales": ("play court --level 2 --seed maple", "tab right tab"),
    "debrief": ("play hand --level 2 --seed fern", "space tab right tab space left enter 6 0 enter x"),
    "case": ("case marrow --seed a", "space " * 4 + "x down space x down"),
    "coin": ("lab coin --heads 7 --tosses 10 --seed maple", "space"),
}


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


if __name__ == "__main__":
    folder = Path(__file__).parents[2] / "assets" / "pictures"
    folder.mkdir(exist_ok=True)
    for name, (arguments, keys) in PICTURES.items():
        with (
            tempfile.TemporaryDirectory() as home,
            in_terminal(arguments, BAYES_ARCADE_HOME=home) as terminal,
        ):
            terminal.wait_for("help")
            for key in keys.split():
                terminal.press(KEYS.get(key, key))
            terminal.settle()
            photograph(terminal.screen).quantize(128).save(folder / f"{name}.png", optimize=True)
