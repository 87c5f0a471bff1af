"""The binary format: containers, actions, text and pixels."""
