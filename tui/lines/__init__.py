"""Commands that print lines instead of drawing a screen."""
