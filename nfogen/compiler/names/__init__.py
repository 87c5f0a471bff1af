"""The checked program, which can be asked what each name means and where it is used."""
