"""Finding, reading and caching the files of a build."""
