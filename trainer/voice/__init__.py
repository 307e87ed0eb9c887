"""Microphone, listener, speaker and the models that they need."""

import os

# Sound comes in blocks so small that a pool of threads costs five times what it saves.
os.environ.setdefault("OMP_THREAD_LIMIT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
