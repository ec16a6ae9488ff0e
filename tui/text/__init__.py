"""What is printed line by line: `solve`, `stats` and `--plain`."""
