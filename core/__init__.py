"""Rules and maths. Nothing here knows about a terminal. From Python, start with `solve`."""

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.solving import Answer, solve

__all__ = ["Answer", "InputError", "solve"]
