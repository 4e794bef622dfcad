"""Fit the learned filter, and write turing/safety/weights.npz.

    pip install torch onnx chitchat-dataset
    TURING_TEST_DATA=... python -m scripts.fit_filter

This is low-rank adaptation (Hu et al. 2021): the encoder stays as it is, and each of its matrices
learns a change that is the product of two thin ones. It takes about three minutes on one core.
"""

from random import Random

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer, Truncation
from torch import nn
from torch.nn import functional

from scripts.filter_examples import examples
from turing.safety import encoder
from turing.safety.model import KINDS, MOST_TOKENS, WEIGHTS

PASSES, BATCH, RANK, RATE = 3, 48, 8, 1.3e-3
LAYERS, HEADS, WIDTH = 6, 12, 384


class Matrix(nn.Module):
    def __init__(self, whole: np.ndarray, scale: np.ndarray, start: int) -> None:
        super().__init__()
        self.scale, self.start = torch.tensor(scale), start
        self.fixed = (torch.tensor(whole) * self.scale).bfloat16()
        self.down = nn.Parameter(torch.randn(len(whole), RANK) / len(whole) ** 0.5)
        self.up = nn.Parameter(torch.zeros(RANK, len(scale)))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x @ self.fixed + x @ self.down @ self.up


class Network(nn.Module):
    """BERT, with the numbers in the very file that the app runs."""

    def __init__(self, file: bytes) -> None:
        super().__init__()
        graph = onnx.load_from_string(file).graph
        self.given = {x.name: onnx.numpy_helper.to_array(x) for x in graph.initializer}
        self.matrices = nn.ModuleDict()
        for node in graph.node:
            if node.op_type == "MatMulInteger" and (name := node.input[1]) in self.given:
                whole, scale = self.given[name], self.given[name.replace("quantized", "scale")]
                place = node.name.removesuffix("/MatMul_quant").strip("/").replace(".", "/")
                self.matrices[place] = Matrix(whole, scale, file.index(whole.tobytes()))
        self.words, self.places, self.sides = map(self.table, ("word", "position", "token_type"))
        self.head = nn.Linear(WIDTH, len(KINDS))

    def table(self, name: str) -> torch.Tensor:
        whole, zero, scale = (
            self.fixed(f"embeddings.{name}_embeddings.weight_{part}").float()
            for part in ("quantized", "zero_point", "scale")
        )
        return (whole - zero) * scale

    def fixed(self, name: str) -> torch.Tensor:
        return torch.tensor(self.given[name])

    def dense(self, name: str, x: torch.Tensor) -> torch.Tensor:
        return self.matrices[name.replace(".", "/")](x) + self.fixed(f"{name}.bias")

    def norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        weight, bias = (self.fixed(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(x, [WIDTH], weight, bias, 1e-12)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        x = self.norm("embeddings", self.words[ids] + self.places[: ids.shape[1]] + self.sides[0])
        x = functional.dropout(x, 0.1)
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            query, key, value = (
                self.dense(f"{layer}.attention.self.{part}", x)
                .unflatten(2, (HEADS, -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attention = (query @ key.mT / (WIDTH / HEADS) ** 0.5).softmax(-1)
            heard = (attention @ value).transpose(1, 2).flatten(2)
            heard = self.dense(f"{layer}.attention.output.dense", heard)
            x = self.norm(f"{layer}.attention.output", x + heard)
            wide = functional.gelu(self.dense(f"{layer}.intermediate.dense", x))
            x = self.norm(f"{layer}.output", x + self.dense(f"{layer}.output.dense", wide))
        return self.head(functional.dropout(x.mean(1), 0.1))

    def save(self) -> None:
        arrays = {"head": self.head.weight, "bias": self.head.bias}
        for matrix in self.matrices.values():
            arrays[f"down{matrix.start}"] = matrix.down.half()
            arrays[f"up{matrix.start}"] = (matrix.up / matrix.scale).half()
        starts = [matrix.start for matrix in self.matrices.values()]
        np.savez(WEIGHTS, starts=starts, **{k: v.detach().numpy() for k, v in arrays.items()})


def batches(vocabulary: str, rng: Random) -> list[tuple[torch.Tensor, torch.Tensor]]:
    """Each holds lines of one length, so that none needs padding."""
    tokenizer, by_length = Tokenizer.from_file(vocabulary).compile(), {}
    lines = examples(rng)
    rng.shuffle(lines)
    for line, label in lines:
        ids = tokenizer.encode(line, padding=None, truncation=Truncation(MOST_TOKENS)).ids
        by_length.setdefault(len(ids), []).append((ids, KINDS.index(label)))
    groups = [
        same[i : i + BATCH] for same in by_length.values() for i in range(0, len(same), BATCH)
    ]
    rng.shuffle(groups)
    return [tuple(map(torch.tensor, zip(*group, strict=True))) for group in groups]


def main() -> None:
    encoder.download()
    file, vocabulary = encoder.files()
    rng = Random(0)
    torch.manual_seed(0)
    network = Network(file.read_bytes())
    steps = [batch for _ in range(PASSES) for batch in batches(str(vocabulary), rng)]
    # The encoder learns more slowly than the head, to keep what it knows of unseen words.
    parts = [{"params": part.parameters()} for part in (network.matrices, network.head)]
    optimiser = torch.optim.AdamW(parts, weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [RATE, RATE * 4], len(steps), pct_start=0.1
    )
    for ids, labels in steps:
        with torch.autocast("cpu", torch.bfloat16):
            loss = functional.cross_entropy(network(ids), labels, reduction="sum") / BATCH
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        pace.step()
    network.save()


if __name__ == "__main__":
    main()
