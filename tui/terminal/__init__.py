"""What lies between Textual and a real terminal: its keys, its characters and its colours."""
