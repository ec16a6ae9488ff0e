"""Hidden die: pay for rolls, then name the die."""
