"""Rules about sprite layouts, in any feature. A feature lists its `LayoutUse`s in `context/kinds.py`."""
