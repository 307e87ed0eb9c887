"""What is drawn in the terminal, and the keys that are read from it."""
