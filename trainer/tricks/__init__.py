"""The other tricks, one module each."""
