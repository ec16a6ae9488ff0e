"""A folder for each game, behind `registry`. A game has only the files in which it differs from `generic`."""
