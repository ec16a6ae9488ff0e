"""The unscored workbenches, one a game."""
