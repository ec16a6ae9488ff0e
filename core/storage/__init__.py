"""What a player has done: the saved format, its migrations, the store, and the profile drawn from it."""
