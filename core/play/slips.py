"""The mistakes that the game knows by name. Each level lists those that it practises."""

from typing import NamedTuple


class Slip(NamedTuple):
    """A mistake, as it follows the word "you", and what to do instead."""

    name: str
    advice: str
    is_movement: bool = False  # it is measured from the chance last shown


SLIPS = {
    "base-rate": Slip("ignored the base rate", "Start from how common it is, then weigh the clue."),
    "reversed": Slip(
        "reversed the conditional", "That is the chance of the clue, not the chance given the clue."
    ),
    "too-little": Slip("moved too little", "The evidence is stronger than you allowed.", is_movement=True),
    "too-far": Slip("moved too far", "The other story explains this evidence too.", is_movement=True),
    "wrong-way": Slip(
        "moved the wrong way", "Ask which story makes this evidence likelier.", is_movement=True
    ),
    "negative": Slip("ignored a negative finding", "Looking and finding nothing is evidence too."),
    "twice": Slip("counted one fact twice", "A copy adds little to the original."),
    "carried": Slip("reused last time's answer", "A new Sunday is a new event: only her rate carries over."),
}
