"""Turns stored sprites into the PNG files and tables that the page draws from."""
