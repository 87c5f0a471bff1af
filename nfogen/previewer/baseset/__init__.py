"""The game's own sprites: which of them the page uses, where they come from, and stand-ins for them."""
