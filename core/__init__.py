"""Rules and maths. Nothing here knows about a terminal."""
