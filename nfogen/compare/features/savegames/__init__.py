"""Which changes to a feature's items break saved games. A rule returns why, or "" for a harmless change."""
