#!/usr/bin/env python3
"""Download SmolLM2-135M-Instruct and convert it to a GGUF file, for tests with a real model."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEMPLATE = Path(__file__).with_name("chat_template.jinja")
QUANTISATION = gguf.GGMLQuantizationType.Q8_0

Json = dict[str, Any]
Weights = NDArray[np.float32]


def fetch(name: str) -> bytes:
    return Path(hf_hub_download(REPOSITORY, name)).read_bytes()


def add_shape(writer: gguf.GGUFWriter, config: Json) -> None:
    writer.add_name(REPOSITORY.split("/")[1])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def add_tokeniser(writer: gguf.GGUFWriter, config: Json, tokeniser: Json) -> None:
    vocabulary: dict[str, int] = tokeniser["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    special = {token["content"] for token in tokeniser["added_tokens"] if token["special"]}

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(TEMPLATE.read_text(encoding="utf-8"))


def from_bfloat16(tensor: Json) -> Weights:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    if tensor["dtype"] != "BF16":
        raise ValueError(f"expected BF16 weights, found {tensor['dtype']}")
    halves = np.frombuffer(tensor["data"], dtype="<u2")
    return (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])


def pair_rotary_rows(weights: Weights, heads: int) -> Weights:
    """Transformers rotates a head's first half against its second; llama.cpp, neighbouring rows."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, config: Json, checkpoint: bytes) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    deserialize: Callable[[bytes], list[tuple[str, Json]]] = safetensors.deserialize

    for source, tensor in sorted(deserialize(checkpoint)):
        name = names.get_name(source, try_suffixes=[".weight"])
        if name is None:
            raise ValueError(f"llama.cpp has no place for the tensor {source}")

        weights = from_bfloat16(tensor)
        if ".q_proj." in source:
            weights = pair_rotary_rows(weights, config["num_attention_heads"])
        elif ".k_proj." in source:
            weights = pair_rotary_rows(weights, config["num_key_value_heads"])

        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, QUANTISATION), raw_dtype=QUANTISATION)


def convert(path: Path) -> None:
    config = json.loads(fetch("config.json"))
    writer = gguf.GGUFWriter(path, "llama")

    add_shape(writer, config)
    add_tokeniser(writer, config, json.loads(fetch("tokenizer.json")))
    add_weights(writer, config, fetch("model.safetensors"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the file to make; left alone if it exists")
    path: Path = parser.parse_args().path

    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        convert(unfinished)
        unfinished.replace(path)


if __name__ == "__main__":
    main()
