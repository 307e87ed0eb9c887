"""What the commands print about logs, goals and lessons."""
