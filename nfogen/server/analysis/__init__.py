"""The slow work, which runs in processes of its own: compiling, linting and indexing a project."""
