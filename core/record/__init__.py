"""What a player has done: the store, and the profile drawn from it."""
