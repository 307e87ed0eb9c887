"""Words that differ between Windows, macOS and Linux: commands to type, and cures."""
