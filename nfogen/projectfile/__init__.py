"""The project file, `nfogen.toml`: finding it, reading it, and its `[build]` table."""
