"""Which file a source names, and checkpoints as Transformers 4 and 5 save them."""

import json

import gguf
import numpy as np
import pytest

from nesy_reason import ModelSetupError
from nesy_reason.models import get_model
from nesy_reason.models.local import checkpoint, weights

TAGS = "BF16 F16 f16.Q2_K IQ4_XS Q4_0_4_4 Q4_0 Q4_K_M Q4_K Q6_K_L UD-Q6_K Q6_K".split()
FILES = ["mmproj-F16.gguf", *(f"m-{tag}.gguf" for tag in TAGS)]
CONFIG = {
    "model_type": "llama",
    "hidden_size": 64,
    "num_hidden_layers": 1,
    "intermediate_size": 48,
    "num_attention_heads": 2,
    "rms_norm_eps": 1e-5,
    "vocab_size": 4,
    "max_position_embeddings": 64,
    "bos_token_id": None,
}
TOKENIZER = {
    "pre_tokenizer": {"type": "ByteLevel"},
    "model": {"vocab": {"a": 0, "b": 1, "c": 2}, "merges": [["a", "b"]]},
}


@pytest.mark.parametrize("tag", TAGS)
def test_a_tag_picks_its_own_file(tag):
    name = f"m-{tag}.gguf"
    for wanted in (tag.rpartition(".")[2], tag.lower(), name):
        assert weights.pick_gguf(FILES, wanted) == name


def test_a_tag_never_picks_a_near_file():
    assert weights.pick_gguf(FILES, "") == "m-Q4_K_M.gguf"
    assert not weights.is_file("owner/repository:m-F16.gguf")
    for files, wanted, cause in [
        (["m-BF16.gguf"], "F16", "There are: m-BF16"),
        (["m-Q4_K_M.gguf"], "Q4", "No single"),
        (["1b-F16.gguf", "3b-F16.gguf"], "F16", "1b-F16.gguf, 3b-F16.gguf"),
    ]:
        with pytest.raises(ModelSetupError, match=cause):
            weights.pick_gguf(files, wanted)


def write_tensors(path, shapes):
    header, offset = {}, 0
    for name, shape in shapes.items():
        end = offset + 4 * int(np.prod(shape))
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": [offset, end]}
        offset = end
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + bytes(offset))


def save(folder, tokenizer=None, **config):
    files = {
        "config": CONFIG | {"head_dim": config.get("head_dim")},
        "tokenizer": TOKENIZER | (tokenizer or {}),
        "tokenizer_config": {"eos_token": {"content": "b"}},
    }
    for name, value in files.items():
        (folder / f"{name}.json").write_text(json.dumps(value))
    write_tensors(folder / checkpoint.WEIGHTS, checkpoint.read_shape(folder).tensor_shapes())
    (folder / "config.json").write_text(json.dumps(CONFIG | config))
    return str(folder)


def fields(source):
    read = gguf.GGUFReader(weights.fetch(source))
    return {name: field.contents() for name, field in read.fields.items()}


def test_a_checkpoint_as_transformers_5_saves_it(tmp_path):
    rope = {"rope_type": "default", "rope_theta": 5e6}
    source = save(tmp_path, rope_parameters=rope, head_dim=128, eos_token_id=[1, 2])
    (tmp_path / "chat_template.jinja").write_text("{{ messages }}")
    expected = {
        "llama.rope.freq_base": 5e6,
        "llama.rope.dimension_count": 128,
        "llama.attention.key_length": 128,
        "llama.attention.head_count_kv": 2,
        "tokenizer.chat_template": "{{ messages }}",
        "tokenizer.ggml.pre": "gpt-2",
        "tokenizer.ggml.eos_token_id": 1,
        "tokenizer.ggml.eot_token_id": 2,
    }
    assert expected.items() <= fields(source).items()


def test_a_folder_that_changes_is_another_model(tmp_path):
    model = get_model(f"local:{save(tmp_path, rope_theta=5)}", {})
    before = model.cache_key()
    assert fields(str(tmp_path))["llama.rope.freq_base"] == 5
    assert fields(save(tmp_path, rope_theta=50))["llama.rope.freq_base"] == 50
    assert model.cache_key() != before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "qwen3"}, "qwen3"),
        ({"rope_parameters": {"rope_type": "llama3", "factor": 32}}, "rope_type is 'llama3'"),
        ({"rope_scaling": {"type": "linear", "factor": 2}}, "rope_type is 'linear'"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "partial_rotary_factor"),
        ({"hidden_act": "gelu"}, "gelu"),
        ({"layer_types": ["sliding_attention"]}, "sliding_attention"),
        ({"quantization_config": {"bits": 4}}, "quantization_config"),
        ({"model_type": "smollm3", "no_rope_layers": [0]}, "no_rope_layers"),
        ({"tie_word_embeddings": False}, "lm_head.weight is missing"),
        ({"num_key_value_heads": 1}, "k_proj.weight has the shape"),
        ({"vocab_size": 2}, "3 tokens"),
        ({"tokenizer": {"pre_tokenizer": {"type": "Metaspace"}}}, "Metaspace"),
        ({"tokenizer": {"normalizer": {"type": "Lowercase"}}}, "Lowercase"),
    ],
)
def test_what_would_be_wrong_is_refused_by_name(tmp_path, change, cause):
    with pytest.raises(ModelSetupError, match=cause):
        weights.fetch(save(tmp_path, **change))


def test_shards_are_those_of_the_index_and_must_be_whole(tmp_path):
    source = save(tmp_path)
    shard = (tmp_path / checkpoint.WEIGHTS).rename(tmp_path / "model-1.safetensors")
    (tmp_path / checkpoint.SHARD_INDEX).write_text(json.dumps({"weight_map": {"": shard.name}}))
    write_tensors(tmp_path / "model-old.safetensors", {"stale": (1,)})
    assert fields(source)["GGUF.tensor_count"] == 11
    shard.write_bytes(shard.read_bytes()[:-4])
    with pytest.raises(ModelSetupError, match="cut short"):
        weights.fetch(source)
