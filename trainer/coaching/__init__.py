"""What to practise next, worked out from the log."""
