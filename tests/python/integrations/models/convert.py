"""Fetches SmolLM2-135M-Instruct, and writes it as the GGUF file that is named."""

import json
import struct
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def tensors(path):
    """numpy has no bfloat16, which is the upper half of a float32."""
    data = path.read_bytes()
    start = 8 + struct.unpack_from("<Q", data)[0]
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + offset for offset in entry["data_offsets"])
            halves = np.frombuffer(data[first:last], np.uint16).astype(np.uint32)
            yield name, (halves << 16).view(np.float32).reshape(entry["shape"])


def add_vocabulary(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary, special = (
        tokenizer["model"]["vocab"],
        {it["id"] for it in tokenizer["added_tokens"]},
    )
    kinds = [gguf.TokenType.NORMAL, gguf.TokenType.CONTROL]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types([kinds[id in special] for id in range(len(vocabulary))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(folder, target):
    config, writer = (
        json.loads((folder / "config.json").read_text()),
        gguf.GGUFWriter(target, "llama"),
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_vocabulary(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in tensors(folder / "model.safetensors"):
        weights = stored
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring dimensions, where the model rotates the two halves.
            weights = (
                stored.reshape(count, 2, -1, stored.shape[1]).swapaxes(1, 2).reshape(stored.shape)
            )
        kind = np.float16 if weights.ndim > 1 else np.float32
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights.astype(kind))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(snapshot_download(MODEL, allow_patterns=FILES)), sys.argv[1])
