"""What differs between Windows, macOS and Linux: commands to type, cures, and standard input."""
