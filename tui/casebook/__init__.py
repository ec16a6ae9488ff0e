"""The casebook's screens, and its words in line mode."""
