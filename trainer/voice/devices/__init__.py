"""The microphone, the speaker and speech synthesis, and recordings that stand in for a microphone."""
