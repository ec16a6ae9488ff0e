"""The circuit's screens."""
