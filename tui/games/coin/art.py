"""A coin, flat or spinning."""

HEIGHT = 5


def coin(side: str, *, edge_on: bool = False) -> list[str]:
    """With a word on its face."""
    if edge_on:
        return ["    ▄▄     ", *["    ██     "] * 3, "    ▀▀     "]
    return ["  ▄▀▀▀▀▀▄  ", "▄▀       ▀▄", f"█{side:^9}█", "▀▄       ▄▀", "  ▀▄▄▄▄▄▀  "]
