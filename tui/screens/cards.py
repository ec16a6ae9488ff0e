"""The method and the game's words, as cards for any screen with room to spare. They need no maths library."""

from bayes_arcade.core.play import chips
from bayes_arcade.core.wording import magnitude
from bayes_arcade.tui.drawing import controls
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink

STEPS = (
    ("Start", "Put down chips for how common each answer is."),
    ("Weigh", "Add a chip for each doubling by which a clue is likelier under one answer."),
    ("Buy", "Pay for a clue only while your risk is several times its price."),
    ("Call", "Go by the line that the stakes draw."),
)
WORDS = (
    ("chip", "One doubling of the odds."),
    ("weight", "How many times likelier a clue is under one answer than another. Courts call it L."),
    ("line", "Where the stakes make another call the best."),
    ("ghost", "The chips that a clue on offer might bring."),
    ("risk", "What your best call gives up, on average, against knowing the truth."),
    ("par", "What perfect play earns on average."),
    ("luck", "How the clues and the truth fell. It averages nothing."),
    ("loss", "What you gave away against perfect play. Stars go by this alone."),
)


def entries(area: Area, pairs: tuple[tuple[str, str], ...]) -> int:
    """Names down the left and their meanings beside them, with air if it fits. Returns the rows used."""
    indent, y = max(len(name) for name, _ in pairs) + 2, 0
    air = 1 if area.height >= 2 * len(pairs) + 3 else 0
    for name, meaning in pairs:
        area.text(0, y, name, Ink.ACCENT)
        y = area.part(indent).paragraph(meaning, Ink.TEXT, y) + air
    return y


def chip_table(area: Area) -> int:
    """What chips are worth. Returns the rows used."""
    amounts = [half / 2 for half in range(1, 11)] if area.width > 60 else [0.5, 1, 1.5, 2, 3, 4, 5]
    rows = [
        ["chips", *map(chips.amount, amounts)],
        ["odds", *(magnitude(one * chips.CHIP, 2) for one in amounts)],
        ["%", *(f"{100 * chips.chances([one, 0])[0]:.0f}" for one in amounts)],
    ]
    return controls.table(area, rows, gap=1 if area.width < 44 else 2)


def method(area: Area) -> None:
    """The whole of it, in four steps."""
    inside = controls.framed(area, "the method")
    inside = inside.part(y=1 if inside.height > 13 else 0)
    chip_table(inside.part(y=entries(inside.part(height=inside.height - 3), STEPS)))


def method_and_words(area: Area) -> None:
    """Side by side."""
    left, right = area.beside(area.width // 2, gap=1)
    method(left)
    words = controls.framed(right, "the words")
    entries(words.part(y=1 if words.height > 19 else 0), WORDS)
