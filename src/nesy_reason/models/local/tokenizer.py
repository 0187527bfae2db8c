"""Carry a checkpoint's tokenizer and chat template into a GGUF file."""

from pathlib import Path
from typing import Any

import gguf

from nesy_reason.models.local.checkpoint import Shape, load_json, refusal

FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "generation_config.json",
    "chat_template.jinja",
)

_LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_QWEN2_WORDS = _LLAMA3_WORDS.replace("{1,3}", "")
# llama.cpp knows each way of splitting text by a name. The key is the steps that split, and
# whether a word that is in the vocabulary skips the merges.
_SPLITTERS = {
    (("gpt-2 words",), False): "gpt-2",
    (("single digits", "gpt-2 words"), False): "smollm",
    ((_LLAMA3_WORDS, "bytes"), False): "smaug-bpe",
    ((_LLAMA3_WORDS, "bytes"), True): "llama-bpe",
    ((_QWEN2_WORDS, "bytes"), False): "qwen2",
}

# SmolLM3's own template prints today's date, which would void the saved prompt prefix every
# night, and spends four tokens a turn on an empty thought. This one writes that empty thought
# (which turns thinking off) only where no grammar does the same job.
_SMOLLM3_TEMPLATE = (
    "{% for message in messages %}"
    "{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}"
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}"
    "{% if not held %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}{% endif %}"
)


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, shape: Shape) -> None:
    tokenizer = load_json(folder / "tokenizer.json")
    settings = _optional(folder / "special_tokens_map.json")
    settings |= load_json(folder / "tokenizer_config.json")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_splitter(tokenizer))
    tokens, kinds = _vocabulary(tokenizer, shape.vocabulary)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    _add_special_tokens(writer, folder, settings, tokens)
    if template := _chat_template(folder, settings, shape):
        writer.add_chat_template(template)


def _optional(path: Path) -> dict[str, Any]:
    return load_json(path) if path.exists() else {}


def _splitter(tokenizer: dict[str, Any]) -> str:
    model = tokenizer["model"]
    if model.get("type", "BPE") != "BPE" or model.get("byte_fallback"):
        raise refusal("its tokenizer is not byte-level BPE")
    normalizer = tokenizer.get("normalizer") or {}
    if normalizer.get("normalizers") != [] and normalizer.get("type") not in (None, "NFC"):
        raise refusal(f"its tokenizer has the normalizer {normalizer['type']}")
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(_step(step) for step in splitter.get("pretokenizers", [splitter]))
    name = _SPLITTERS.get((steps, bool(model.get("ignore_merges"))))
    if name is None:
        raise refusal(f"its pre_tokenizer is not one that is known here ({splitter})")
    return name


def _step(step: dict[str, Any]) -> str:
    """One step of a pre-tokenizer, as `_SPLITTERS` names it."""
    match step:
        case {"type": "ByteLevel"} if not step.get("add_prefix_space"):
            return "gpt-2 words" if step.get("use_regex", True) else "bytes"
        case {"type": "Digits", "individual_digits": True}:
            return "single digits"
        case {"type": "Split", "pattern": {"Regex": str(pattern)}, "behavior": "Isolated"}:
            return pattern
    return "unknown"


def _vocabulary(tokenizer: dict[str, Any], size: int) -> tuple[list[str], list[gguf.TokenType]]:
    entries = {
        index: (token, gguf.TokenType.NORMAL)
        for token, index in tokenizer["model"]["vocab"].items()
    }
    for added in tokenizer.get("added_tokens", []):
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = (added["content"], kind)
    if max(entries) >= size:
        raise refusal(f"its tokenizer has {max(entries) + 1} tokens, and vocab_size is {size}")
    padded = [entries.get(index, (f"[PAD{index}]", gguf.TokenType.UNUSED)) for index in range(size)]
    return [token for token, _ in padded], [kind for _, kind in padded]


def _add_special_tokens(
    writer: gguf.GGUFWriter, folder: Path, settings: dict[str, Any], tokens: list[str]
) -> None:
    configs = [_optional(folder / "generation_config.json"), load_json(folder / "config.json")]

    def ids(role: str) -> list[int]:
        """The tokenizer's own token for a role, then those that the configs number."""
        named = settings.get(f"{role}_token")
        text = named["content"] if isinstance(named, dict) else named
        found: list[Any] = [tokens.index(text)] if text in tokens else []
        for config in configs:
            numbered = config.get(f"{role}_token_id")
            found += numbered if isinstance(numbered, list) else [numbered]
        return [index for index in dict.fromkeys(found) if index in range(len(tokens))]

    if starts := ids("bos"):
        writer.add_bos_token_id(starts[0])
    writer.add_add_bos_token(False)  # a chat template writes it where it is wanted
    ends = ids("eos")
    end_slots = (writer.add_eos_token_id, writer.add_eot_token_id, writer.add_eom_token_id)
    if not 1 <= len(ends) <= len(end_slots):
        raise refusal(f"it has {len(ends)} eos_token ids, where 1 to {len(end_slots)} fit")
    for add, index in zip(end_slots, ends, strict=False):
        add(index)


def _chat_template(folder: Path, settings: dict[str, Any], shape: Shape) -> str | None:
    file = folder / "chat_template.jinja"
    saved = file.read_text(encoding="utf-8") if file.exists() else settings.get("chat_template")
    if isinstance(saved, list):
        saved = {entry["name"]: entry["template"] for entry in saved}.get("default")
    if shape.model_type == "smollm3" and (not saved or "<|im_start|>" in saved):
        return _SMOLLM3_TEMPLATE
    return saved or None
