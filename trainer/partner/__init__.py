"""Aids for a performance: the computer as partner, a spreadsheet and a crib."""
