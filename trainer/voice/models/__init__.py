"""The speech models: download, check and load."""
