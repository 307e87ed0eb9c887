"""Dealing questions and running them. No devices and no printing."""
