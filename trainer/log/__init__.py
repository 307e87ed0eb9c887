"""The log of every attempt: its format, its writer, its reader and an index for speed."""
