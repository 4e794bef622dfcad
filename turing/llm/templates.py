"""Chat formats. Models ship theirs in Jinja, which Ollama cannot read and seldom recognises."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from turing.errors import Problem


@dataclass(frozen=True)
class ChatFormat:
    marker: str
    """Found in the model's own template if it uses this format."""
    template: str
    stop: tuple[str, ...]
    also: str = ""
    """A second marker, where formats share the first."""


def turns(opening: str, closing: str) -> str:
    """The template of a format that wraps every turn alike. `opening` has the word ROLE in it."""
    turn = opening.replace("ROLE", "{{ .Role }}") + "{{ .Content }}" + closing
    return "{{- range .Messages }}" + turn + "{{ end }}" + opening.replace("ROLE", "assistant")


# For the formats that have no turn for instructions.
SYSTEM_THEN_PROMPT = "{{ if .System }}{{ .System }}\n\n{{ end }}{{ .Prompt }}"

CHATML = turns("<|im_start|>ROLE\n", "<|im_end|>\n")
CHATML_STOP = "<|im_start|>", "<|im_end|>"
# SmolLM3 and Qwen3 think aloud unless their turn begins with a thought that is already over.
WITHOUT_THINKING = ChatFormat(
    "<|im_start|>", CHATML + "<think>\n\n</think>\n", CHATML_STOP, also="enable_thinking"
)

FORMATS = (
    ChatFormat(  # Gemma 4
        "<|turn>",
        "<bos>{{ if .System }}<|turn>system\n{{ .System }}<turn|>\n{{ end }}"
        "<|turn>user\n{{ .Prompt }}<turn|>\n<|turn>model\n{{ .Response }}<turn|>\n",
        ("<|turn>", "<turn|>"),
    ),
    ChatFormat(  # Granite
        "<|start_of_role|>",
        turns("<|start_of_role|>ROLE<|end_of_role|>", "<|end_of_text|>\n"),
        ("<|start_of_role|>", "<|end_of_text|>"),
    ),
    ChatFormat(  # Phi-4
        "<|im_sep|>",
        turns("<|im_start|>ROLE<|im_sep|>", "<|im_end|>"),
        ("<|im_start|>", "<|im_end|>"),
    ),
    WITHOUT_THINKING,
    ChatFormat("<|im_start|>", CHATML, CHATML_STOP),  # SmolLM2, Qwen2
    ChatFormat(  # Llama 3
        "<|start_header_id|>",
        turns("<|start_header_id|>ROLE<|end_header_id|>\n\n", "<|eot_id|>"),
        ("<|start_header_id|>", "<|eot_id|>"),
    ),
    ChatFormat(  # Gemma
        "<start_of_turn>",
        "<start_of_turn>user\n"
        + SYSTEM_THEN_PROMPT
        + "<end_of_turn>\n<start_of_turn>model\n{{ .Response }}<end_of_turn>\n",
        ("<start_of_turn>", "<end_of_turn>"),
    ),
    ChatFormat("<|end|>", turns("<|ROLE|>\n", "<|end|>\n"), ("<|end|>", "<|user|>")),  # Phi-3
    ChatFormat(  # Mistral
        "[INST]", "[INST] " + SYSTEM_THEN_PROMPT + "[/INST]{{ .Response }}</s>", ("[INST]", "</s>")
    ),
)


def chat_format(files: list[Path]) -> ChatFormat | None:
    own = "".join(own_template(file) for file in files)
    return next((known for known in FORMATS if known.marker in own and known.also in own), None)


def own_template(file: Path) -> str:
    try:
        if file.name == "chat_template.jinja":
            return file.read_text(encoding="utf-8")
        if file.name == "tokenizer_config.json":
            return str(json.loads(file.read_bytes()).get("chat_template", ""))
        if file.suffix.lower() == ".gguf":
            return gguf_template(file)
    except (ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise Problem(f"{file} is damaged or incomplete. Download or copy it again.") from error
    return ""


def gguf_template(file: Path) -> str:
    from gguf import GGUFReader  # Slow to import, and rarely needed.

    class Reader(GGUFReader):
        """Given a damaged length, the plain reader runs on past the end until memory is full."""

        def _get(self, offset: int, dtype: Any, count: int = 1, override_order: Any = None) -> Any:
            values = super()._get(offset, dtype, count, override_order)
            if len(values) < count:
                raise ValueError("the file ends too soon")
            return values

    field = Reader(file).get_field("tokenizer.chat_template")
    return str(field.contents()) if field else ""
