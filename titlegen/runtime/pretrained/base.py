"""The published network that an adapter was trained on: its files, and the weights in them."""

import json
import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application_pieces import piece_codec
from titlegen.data.pieces import PieceCodec, t5_order
from titlegen.errors import BundleError, needs_t5_extra
from titlegen.runtime.bundle import SPLITTER

log = logging.getLogger(__name__)

CONFIG, WEIGHTS = "config.json", "model.safetensors"
FILES = (CONFIG, SPLITTER, WEIGHTS)


@dataclass(frozen=True)
class Base:
    name: str
    """What fetches these very files again: "owner/model@commit", or a whole path."""
    folder: Path

    @classmethod
    def fetch(cls, name: str, bar: type | None = None) -> Self:
        """From a folder, or from Hugging Face by "owner/model" and perhaps "@revision".

        `bar` is a subclass of `tqdm` that follows the download.
        """
        if (folder := Path(name)).is_dir():
            if missing := [file for file in FILES if not (folder / file).is_file()]:
                raise BundleError(f"the base network {folder} has no {missing[0]}")
            return cls(str(folder.resolve()), folder)
        repository, _, revision = name.partition("@")
        folder = _download(repository, revision or "main", bar)
        return cls(f"{repository}@{folder.name}", folder)

    @cached_property
    def config(self) -> dict[str, Any]:
        config = json.loads((self.folder / CONFIG).read_bytes())
        if (config.get("model_type"), config.get("feed_forward_proj")) != ("t5", "gated-gelu"):
            raise BundleError(f"{self.name} is no flan-t5 or T5 1.1 network")
        return config

    def codec(self, claim_limit: int, title_limit: int, applications: bool = False) -> PieceCodec:
        splitter = (self.folder / SPLITTER).read_bytes()
        sizes = claim_limit, title_limit, self.config["vocab_size"]
        return piece_codec(applications).of(splitter, *sizes)

    def weights(self) -> dict[str, NDArray[np.float32]]:
        """Under the makers' names, with tokens in our order and kernels as [inputs, outputs]."""
        with needs_t5_extra():
            from safetensors import SafetensorError
            from safetensors.numpy import load_file

        try:
            stored = load_file(self.folder / WEIGHTS)
        except SafetensorError as error:
            raise BundleError(f"{self.folder / WEIGHTS} is damaged; delete it ({error})") from None
        order, weights = t5_order(self.config["vocab_size"]), {}
        while stored:
            key, array = stored.popitem()
            name = key.removesuffix(".weight")
            if name in ("shared", "lm_head"):
                array = array[order]
            if not name.endswith(("shared", "relative_attention_bias")):
                array = array.T
            if not name.endswith("embed_tokens"):  # Other names for "shared".
                weights[name] = np.ascontiguousarray(array, np.float32)
        return weights


def _download(repository: str, revision: str, bar: type | None) -> Path:
    with needs_t5_extra():
        from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(repository, file, revision=revision) for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            size = hf_hub_download(repository, WEIGHTS, revision=revision, dry_run=True).file_size
            log.warning(
                "Downloading %s (%s) from Hugging Face to %s. No claim is sent.",
                repository,
                f"{size // 10**6} MB" if size else "size unknown",
                constants.HF_HUB_CACHE,
            )
            paths = [
                hf_hub_download(repository, file, revision=revision, tqdm_class=bar)
                for file in FILES
            ]
    except Exception as error:  # The client passes on those of its HTTP library too.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        if constants.HF_HUB_OFFLINE:  # The client would blame the connection.
            cause = "HF_HUB_OFFLINE is set"
        command = f"hf download {repository} {' '.join(FILES)} --revision {revision}"
        raise BundleError(
            f"can't download {repository} from Hugging Face: {cause}. Where there is a network, "
            f"run `{command} --cache-dir hub`, and copy what `hub` holds into "
            f"{constants.HF_HUB_CACHE}"
        ) from None
    return Path(str(paths[0])).parent
