"""The lossless text form of a GRF: annotated NFO, its sheets, and a side file for what text cannot say.

- `decode.decode_nfo` turns a GRF's bytes into those files.
- `read.read_nfo` builds a GRF from an NFO file, whoever wrote it.
- `write.nfo_text` gives the NFO of a compiled set, naming the author's own sheets and sounds.
"""
