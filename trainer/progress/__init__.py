"""The log, and everything derived from it."""
