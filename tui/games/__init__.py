"""A folder for each game: its panel in play, its lab and its plot. `parts` finds them."""
