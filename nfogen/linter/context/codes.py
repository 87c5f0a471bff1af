"""The codes of a string that take values from the text stack, or change it."""

import re

from nfogen.loader.strings import with_one_choice
from nfogen.spec.text import CODES, OTHER_CODE_SIZES, ROTATE

CODE_SIZES = {name: code.size for name, code in CODES.items() if code.size} | OTHER_CODE_SIZES
CODE_NAMES = {CODES[name].text: name for name in CODE_SIZES}
PUSH = CODES["PUSH_WORD"].text
STACK_CODE = re.compile("|".join((*CODE_NAMES, ROTATE, f"(?s:{PUSH}..)")))


def stack_codes(text: str) -> list[str]:
    """The codes of one reading of a text, in order. `PUSH` comes with its word."""
    return STACK_CODE.findall(with_one_choice(text))


def value_codes(text: str) -> list[str]:
    """The names of the codes that want a value from outside, in order. Empty if the string pushes its own values."""
    if PUSH in text or not (anywhere := _printing(STACK_CODE.findall(text))):
        return []
    return _printing(stack_codes(text)) or anywhere[:1]


def _printing(codes: list[str]) -> list[str]:
    return [CODE_NAMES[each] for each in codes if CODE_NAMES.get(each, "SKIP") != "SKIP"]
