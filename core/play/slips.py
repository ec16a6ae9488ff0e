"""The mistakes that the game knows by name."""

from typing import NamedTuple


class Slip(NamedTuple):
    name: str
    advice: str
    game: str  # where to practise
    level: int


SLIPS = {
    "base-rate": Slip(
        "ignored the base rate", "Start from how common it is, then weigh the clue.", "brunch", 2
    ),
    "reversed": Slip(
        "reversed the conditional",
        "That is the chance of the clue, not the chance given the clue.",
        "court",
        4,
    ),
    "too-little": Slip("moved too little", "The evidence is stronger than you allowed.", "die", 2),
    "too-far": Slip("moved too far", "The other story explains this evidence too.", "hand", 2),
    "wrong-way": Slip("moved the wrong way", "Ask which story makes this evidence likelier.", "court", 1),
    "negative": Slip(
        "ignored a negative finding", "Looking and finding nothing is evidence too.", "court", 3
    ),
    "twice": Slip("counted one fact twice", "A copy adds little to the original.", "court", 5),
    "carried": Slip(
        "reused last time's answer", "A new Sunday is a new event: only her rate carries over.", "brunch", 4
    ),
}
