"""The Textual screens that all games share."""
