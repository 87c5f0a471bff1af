"""The files of a new project, and the code that draws its sprites."""
