"""One module a game, which deals its levels' cases. The rules of play are shared, in core/play."""
