"""The look of any scenario, and of whatever a game does not draw in its own way."""
