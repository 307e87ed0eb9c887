"""Microphone, listener, speaker and the models that they need."""

import os

# Left alone, onnxruntime stores a device id and reports its use. It reads this when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Sound comes in blocks so small that a pool of threads costs five times what it saves.
os.environ.setdefault("OMP_THREAD_LIMIT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
