"""The learned half of the filter: how likely a line is to be each kind of harm.

It is a public sentence encoder, changed a little by `scripts/fit_filter.py`. Only the changes are
kept here, in weights.npz.
"""

import logging
import threading
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from turing.errors import Problem
from turing.safety import encoder

WEIGHTS = Path(__file__).with_name("weights.npz")
KINDS = ("fine", "rudeness", "bullying", "threat", "hate", "sexual", "drugs", "distress")
MOST_TOKENS = 96
# The encoder's weights are whole numbers up to this size. Larger ones overflow on some processors.
LARGEST_WEIGHT = 64

loading = threading.Lock()
troubles: list[str] = []


class Model:
    def __init__(self, network: Path, vocabulary: Path) -> None:
        # Imported here because most commands never need them.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # More threads would only spin against the bots' model.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        with np.load(WEIGHTS) as fitted:
            self.head, self.bias = fitted["head"], fitted["bias"]
            changed = with_changes(network.read_bytes(), dict(fitted))
        self.session = onnxruntime.InferenceSession(changed, options, ["CPUExecutionProvider"])
        self.tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        self.limit = Truncation(MOST_TOKENS)

    @lru_cache(maxsize=4096)  # noqa: B019 (there is one model, and it lasts as long as the app)
    def chances(self, line: str) -> dict[str, float]:
        """One line at a time: in a batch, the answer would depend a little on the other lines."""
        tokens = self.tokenizer.encode(line, padding=None, truncation=self.limit).ids
        ids = np.array([tokens], np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        meaning = self.session.run(None, given)[0][0].mean(axis=0)
        odds = np.exp(self.head @ meaning + self.bias)
        return dict(zip(KINDS, (odds / odds.sum()).tolist(), strict=True))


def with_changes(network: bytes, fitted: dict[str, np.ndarray]) -> bytes:
    """Add the product of two thin matrices to each. The checksum fixes where each one lies."""
    changed = bytearray(network)
    for start in fitted["starts"]:
        change = fitted[f"down{start}"].astype(np.float32) @ fitted[f"up{start}"].astype(np.float32)
        matrix = np.frombuffer(changed, np.int8, change.size, start)
        matrix[:] = np.rint(matrix + change.ravel()).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    return bytes(changed)


def model() -> Model | None:
    """None until the encoder is on this computer. Never uses the network."""
    with loading:
        return loaded()


@cache
def loaded() -> Model | None:
    files = encoder.files()
    try:
        return Model(*files) if files else None
    except ImportError:  # As on a Windows without Microsoft's C++ libraries. The rules still work.
        logging.getLogger(__name__).exception("The filter's language model cannot run")
        return None


def get_model(*files: bytes) -> None:
    """Install the encoder from these files or, given none, download it. It is used at once."""
    for content in files:
        encoder.install(content)
    if model():
        return
    try:
        if not files:
            encoder.download()
        with loading:
            loaded.cache_clear()
        if not model() and encoder.files():
            raise Problem(f"{encoder.MISSING} Its files are here, but ONNX Runtime will not start.")
    except Problem as problem:
        troubles[:] = [str(problem)]
        raise


def trouble() -> str:
    """Why the model is not running, once getting it has failed."""
    return troubles[0] if troubles and not model() else ""
