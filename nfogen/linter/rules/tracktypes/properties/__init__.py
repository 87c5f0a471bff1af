"""Rules about a type's texts, numbers and flags."""
