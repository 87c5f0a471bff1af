"""The sprite codec: the C extension where it was built, else its Python twin."""

try:
    from nfogen.grf._codec import encode_sheet, paste, split_mask, unchunk, unpack

    NATIVE = True
except ImportError:
    from nfogen.grf import pure_codec
    from nfogen.grf.slow_codec import CODEC_CLOCK

    encode_sheet = CODEC_CLOCK.timed(pure_codec.encode_sheet)
    paste = CODEC_CLOCK.timed(pure_codec.paste)
    split_mask = CODEC_CLOCK.timed(pure_codec.split_mask)
    unchunk = CODEC_CLOCK.timed(pure_codec.unchunk)
    unpack = CODEC_CLOCK.timed(pure_codec.unpack)
    NATIVE = False

__all__ = ["NATIVE", "encode_sheet", "paste", "split_mask", "unchunk", "unpack"]
