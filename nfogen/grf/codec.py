"""The sprite codec: the C extension where it was built, else its Python twin."""

try:
    from nfogen.grf._codec import encode_sheet, paste, split_mask, unchunk, unpack

    NATIVE = True
except ImportError:
    from nfogen.grf.pure_codec import encode_sheet, paste, split_mask, unchunk, unpack

    NATIVE = False

__all__ = ["NATIVE", "encode_sheet", "paste", "split_mask", "unchunk", "unpack"]
