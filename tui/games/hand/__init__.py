"""The conjuror's fists."""
