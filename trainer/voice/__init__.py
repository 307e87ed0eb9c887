"""Microphone, listener, speaker and the models that they need."""
