import hashlib
import json
import random
from types import SimpleNamespace

import gguf
import huggingface_hub
import pytest
from click.testing import CliRunner

from turing.cli import main
from turing.errors import Problem
from turing.llm import ready_made
from turing.llm.models import ModelSettings, State
from turing.llm.sources import pick
from turing.llm.templates import chat_format

CHATML = "{% for m in messages %}<|im_start|>{{ m.role }}{% endfor %}"


def model(*arguments):
    return CliRunner().invoke(main, ["model", *map(str, arguments)])


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my modèl"
    folder.mkdir()
    for name in (
        "model.safetensors",
        "._model.safetensors",
        "config.json",
        "tokenizer.json",
        "a.py",
    ):
        (folder / name).write_text(name)
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": CHATML}))
    return folder


@pytest.fixture
def hub(folder, monkeypatch):
    """Every repository holds the folder's files."""
    asked = []

    def download(repository, name, **_):
        asked.append((repository, name))
        return str(folder / name)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(
        huggingface_hub, "list_repo_files", lambda _: [f.name for f in folder.iterdir()]
    )
    return asked


def write_gguf(path, template):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list(["a", "b"])
    writer.add_token_types([1, 1])
    writer.add_chat_template(template)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return path


def test_pull_installs_a_model(fake):
    assert model("pull", "smollm2:360m").stdout.endswith("smollm2:360m is installed.\n")
    assert "smollm2:360m" in fake.models


@pytest.mark.parametrize(
    ("mode", "name", "message"),
    [
        ("ok", "smolm", "no smolm in Ollama's library"),
        ("ok", "big:cloud", "cloud model"),
        ("cloud", "smollm2:360m", "cloud model"),
        ("blocked", "smollm2:360m", "turing model import"),
        ("die", "smollm2:360m", "stopped before the end"),
    ],
)
def test_a_failed_pull_says_what_to_do(fake, mode, name, message):
    fake.mode = mode
    result = model("pull", name)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_folder_is_imported_with_its_chat_format_and_without_strays(fake, folder):
    result = model("import", folder, "--name", "mine")
    assert (result.exit_code, result.stderr) == (0, "")
    made = fake.created["mine"]
    companions = {"config.json", "tokenizer.json", "tokenizer_config.json"}
    assert set(made["files"]) == {"model.safetensors", *companions}
    assert made["quantize"] == "q8_0"
    assert made["template"].endswith("<|im_end|>\n{{ end }}<|im_start|>assistant\n")
    assert "<|im_end|>" in made["parameters"]["stop"]


def test_a_gguf_file_is_imported_as_it_is(fake, tmp_path):
    model("import", write_gguf(tmp_path / "l.gguf", "<|start_header_id|>"), "--name", "mine")
    assert "quantize" not in fake.created["mine"]
    assert "<|eot_id|>" in fake.created["mine"]["parameters"]["stop"]


def test_an_unknown_chat_format_is_imported_with_a_warning(fake, tmp_path):
    result = model("import", write_gguf(tmp_path / "l.gguf", "new"), "--name", "mine")
    assert result.exit_code == 0
    assert "chat format" in result.stderr


def test_a_repository_may_be_given_by_its_web_address(fake, hub):
    assert model("import", "https://huggingface.co/some/model", "--name", "mine").exit_code == 0
    assert ("some/model", "model.safetensors") in hub
    assert ("some/model", "a.py") not in hub


def test_of_several_gguf_files_the_quickest_is_picked():
    assert pick(["m-f16.gguf", "m-Q8_0.gguf", "m-Q4_K_M.gguf"], "here") == ["m-Q8_0.gguf"]
    with pytest.raises(Problem, match="several"):
        pick(["a.gguf", "b.gguf"], "here")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", None, "no config.json"),
        ("tokenizer.json", None, "no tokenizer.json"),
        ("model.safetensors", None, "holds no model"),
        ("tokenizer_config.json", "[1", "damaged"),
    ],
)
def test_an_incomplete_folder_is_explained(fake, folder, file, content, message):
    (folder / file).write_text(content) if content else (folder / file).unlink()
    assert message in model("import", folder, "--name", "mine").stderr
    assert not fake.created


def test_other_failed_imports_are_explained(fake, folder):
    assert "no file or folder" in model("import", "models/gone.gguf", "--name", "mine").stderr
    assert "not a .gguf file" in model("import", folder / "a.py", "--name", "mine").stderr
    fake.mode = "error"
    assert "unsupported architecture" in model("import", folder, "--name", "mine").stderr


def test_a_damaged_gguf_file_is_read_or_explained(tmp_path):
    whole = write_gguf(tmp_path / "whole.gguf", CHATML).read_bytes()
    rng = random.Random(2)
    refused = 0
    for number in range(200):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.randrange(len(whole))])])
        if damaged:
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        path = tmp_path / f"{number}.gguf"
        path.write_bytes(damaged)
        try:
            chat_format([path])
        except Problem:
            refused += 1
    assert 0 < refused < 200


@pytest.mark.parametrize(
    ("own", "ending"),
    [
        (CHATML + "{% if enable_thinking %}", "assistant\n<think>\n\n</think>\n"),
        ("<|start_of_role|>", "<|start_of_role|>assistant<|end_of_role|>"),
        ("<|turn>", "<|turn>model\n{{ .Response }}<turn|>\n"),
    ],
)
def test_newer_chat_formats_are_known(tmp_path, own, ending):
    assert chat_format([write_gguf(tmp_path / "l.gguf", own)]).template.endswith(ending)


@pytest.mark.parametrize(("version", "kind"), [("0.31.2", "Llama"), ("0.24.0", "SmolLM3")])
def test_weights_that_ollama_cannot_convert_are_not_downloaded(fake, hub, folder, version, kind):
    fake.version = version
    (folder / "config.json").write_text(json.dumps({"architectures": [f"{kind}ForCausalLM"]}))
    assert "cannot convert" in model("import", "some/model", "--name", "mine").stderr
    assert ("some/model", "model.safetensors") not in hub


@pytest.fixture
def default_file(fake, tmp_path, monkeypatch):
    """The stand-in serves a tiny file in place of the default model's, and has no models."""
    fake.models, fake.file = [], write_gguf(tmp_path / "tiny.gguf", CHATML).read_bytes()
    checksum = hashlib.sha256(fake.file).hexdigest()
    file = ready_made.ReadyMade("some/model", "model.gguf", len(fake.file), checksum)
    monkeypatch.setattr(ready_made, "DEFAULT_FILE", file)


@pytest.fixture
def click_download(eventually):
    def click(models):
        models.start_download()
        models.start_download()
        eventually(lambda: models.download().done)
        return models.download().error

    return click


def test_one_click_gets_the_default_model_ready(
    default_file, fake, open_models, eventually, click_download, home
):
    models = open_models()
    assert (models.health().state, models.download()) == (State.NO_MODEL, None)
    assert click_download(models) is None
    eventually(lambda: models.health().message == "The model smollm3:3b is ready.")
    assert fake.created["smollm3:3b"]["template"].endswith("</think>\n")
    assert not list(home.glob("*.gguf"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: b"", "403"),
        (lambda file: b"<html>Blocked by your school</html>", "Something else arrived"),
        (lambda file: file[:-1] + b"!", "not the model's file"),
    ],
)
def test_any_other_file_is_refused_and_the_fallback_is_installed(
    default_file, fake, open_models, click_download, spoil, message
):
    fake.file = spoil(fake.file)
    error = click_download(open_models())
    assert message in error and "installed instead" in error
    assert (fake.models, fake.created) == (["smollm2:1.7b"], {})


def test_a_download_that_broke_off_is_resumed(default_file, fake):
    fake.mode = "die"
    assert "could not be downloaded" in model("pull").stderr
    fake.mode = "ok"
    assert model("pull").stdout.endswith("smollm3:3b is installed.\n")
    assert fake.ranges == [0, len(fake.file) // 2]


def test_a_full_disk_is_noticed_before_downloading(default_file, fake, monkeypatch):
    monkeypatch.setattr(ready_made.shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    assert "free disk" in model("pull", "smollm3:3b").stderr
    assert not fake.ranges


def test_the_button_gets_the_model_that_the_teacher_chose(fake, open_models, click_download):
    models = open_models()
    models.configure(ModelSettings("smollm2:360m"))
    assert click_download(models) is None
    assert "smollm2:360m" in fake.models
