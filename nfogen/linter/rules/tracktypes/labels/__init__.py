"""Rules about the labels of types, and the slots that they claim."""
