"""Calls a build of the C codec and its Python twin with the same random arguments, good and bad.

As a script it takes the path of a build and a number of rounds, and so runs under AddressSanitizer.
"""

import importlib.util
import random
import sys

from nfogen.grf import pure_codec

from support.grfs import mutated

EDGES = (-(2**31), -1, 0, 1, 2, 255, 256, 257, 32767, 32768, 65535, 2**31 - 1)


def compare(codec, seeds):
    """Returns how many calls gave a result, and how many were refused."""
    outcomes = []

    def both(name, *arguments):
        ours, twin = (_outcome(module, name, arguments) for module in (codec, pure_codec))
        assert ours == twin, (seed, name)
        outcomes.append(ours is not None)
        return ours

    for seed in seeds:
        _round(random.Random(seed), both)
    return sum(outcomes), len(outcomes) - sum(outcomes)


def _outcome(module, name, arguments):
    try:
        if name != "paste":
            return getattr(module, name)(*arguments)
        sheet = bytearray(arguments[0])
        module.paste(sheet, *arguments[1:])
        return sheet
    except ValueError:
        return None


def _noise(rng, size):
    """Runs of few values, so that there are matches and transparent gaps."""
    values, longest, data = (
        rng.choice((b"\0\1", b"\0\0\5\xff", b"\xff", bytes(range(256)))),
        rng.choice((1, 9, 700)),
        b"",
    )
    while len(data) < size:
        data += bytes([rng.choice(values)]) * rng.randint(1, longest)
    return data[:size]


def _spoiled(rng, numbers):
    return [rng.choice((*EDGES, number + 1, number - 1)) if rng.random() < 0.06 else number for number in numbers]


def _round(rng, both):
    width, height = rng.choice((1, 3, 17, 130, 256, 257, 300)), rng.randint(1, 4)
    colour, index = rng.choice(((0, 1), (3, 0), (3, 1), (4, 0), (4, 1)))
    sheets = [(_noise(rng, width * height * depth), *_spoiled(rng, (width, depth))) for depth in (colour, index)]
    x, y = rng.choice((0, rng.randrange(width))), rng.randrange(height)
    cut = (*_spoiled(rng, (x, y, width - x, height - y, x, 0)), rng.random() < 0.5)
    for _, _, across, down, chunked, packed in both("encode_sheet", *sheets, [cut], rng.random() < 0.9) or ():
        size = chunked or across * down * (sheets[0][2] + sheets[1][2])
        data, _ = both("unpack", packed, 0, size)
        both("unpack", mutated(rng, packed), *_spoiled(rng, (0, size)))
        shape = _spoiled(rng, (across, down, colour + index))
        both("unchunk", data, *shape, 2, 1 + (across > 256))
        both("unchunk", mutated(rng, data), *shape, rng.choice((2, 2, 4)), rng.choice((1, 2)))
    both("split_mask", rng.randbytes(rng.choice((0, 4, 5, 35))))
    at, stride, length = _spoiled(rng, (rng.randint(0, 30), 10, rng.randint(1, 5)))
    both("paste", bytes(50), at, stride, rng.randbytes(rng.choice((0, 4, 12))), length)


if __name__ == "__main__":
    build = importlib.util.module_from_spec(importlib.util.spec_from_file_location("_codec", sys.argv[1]))
    print(*compare(build, range(int(sys.argv[2]))))
