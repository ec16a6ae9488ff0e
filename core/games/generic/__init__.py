"""Any scenario: a user's file, a story, and whatever a game does not do in its own way."""
