"""Pieces of English that messages share."""


def counted(count: int, noun: str) -> str:
    """Such as "1 error" or "2 errors"."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
