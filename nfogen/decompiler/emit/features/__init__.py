"""What the rows cannot say about writing a feature's properties. It undoes `compiler/lower/features/`."""
