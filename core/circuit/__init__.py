"""The circuit: a run of twelve tables, in which the cards are questions about a hidden die."""
