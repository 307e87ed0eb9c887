"""The Moonshine speech model: given sound and some beginnings of a transcript, it rates each next token."""

from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from trainer.voice.audio import Samples

START, END = 1, 2
LAYERS, HEADS, HEAD_SIZE = 8, 8, 52
Scores = NDArray[np.float32]


class _Vocabulary(msgspec.Struct):
    vocab: dict[str, int]


class _Tokenizer(msgspec.Struct):
    model: _Vocabulary


class Moonshine:
    def __init__(self, folder: Path) -> None:
        import onnxruntime  # slow to import, and not needed to start listening

        onnxruntime.disable_telemetry_events()  # Older Windows builds ignore ORT_DISABLE_TELEMETRY.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More only compete with the microphone, on a small computer.
        options.enable_cpu_mem_arena = False  # It would keep all the memory of the longest speech.
        options.log_severity_level = 3
        # Otherwise the largest matrix is unpacked again for every token.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        self.encoder, self.decoder = (
            onnxruntime.InferenceSession(folder / f"{name}_quantized.onnx", options, ["CPUExecutionProvider"])
            for name in ("encoder_model", "decoder_model_merged")
        )
        vocabulary = msgspec.json.decode(
            (folder / "tokenizer.json").read_bytes(), type=_Tokenizer
        ).model.vocab
        self.spellings = {token: text.replace("▁", " ").lower() for text, token in vocabulary.items()}


class Decoding:
    """One piece of sound being written out, several ways at once."""

    def __init__(self, model: Moonshine, samples: Samples) -> None:
        self._decoder = model.decoder
        (self._encoded,) = model.encoder.run(None, {"input_values": samples[None]})
        self._names = [
            f"past_key_values.{layer}.{side}.{part}"
            for layer in range(LAYERS)
            for side in ("decoder", "encoder")
            for part in ("key", "value")
        ]
        self._past = dict.fromkeys(self._names, np.zeros((0, HEADS, 1, HEAD_SIZE), np.float32))
        self._begun = False

    def step(self, parents: list[int], tokens: list[int]) -> Scores:
        """Add each token to that one of the last step's transcripts. Gives each next token's log chance."""
        past = self._past
        if self._begun:
            past = {name: kept[parents] if ".decoder." in name else kept for name, kept in past.items()}
        logits, *present = self._decoder.run(
            None,
            {
                "input_ids": np.array(tokens)[:, None],
                "encoder_hidden_states": self._encoded,
                "use_cache_branch": np.array([self._begun]),
                **past,
            },
        )
        # What the model makes of the sound is given only the first time.
        self._past |= {
            name: kept
            for name, kept in zip(self._names, present, strict=True)
            if not self._begun or ".decoder." in name
        }
        self._begun = True
        shifted = logits[:, -1] - logits[:, -1].max(1, keepdims=True)
        scores: Scores = shifted - np.log(np.exp(shifted).sum(1, keepdims=True))
        return scores
