"""Our Textual widgets: the canvas, and stock ones that never read markup."""
