"""Search settings by name, for a bundle whose manifest has none of its own under that name."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "fast": {"shrink": True},
    "best": {
        "beam_size": 16,
        "candidates": 150,
        "rerank": ["mbr:10"],
        "complementary": True,
        "mbr_temperature": 1.5,
    },
    "diverse": {
        "beam_size": 10,
        "diversity": 1.0,
        "candidates": 50,
        "complementary": True,
        "mbr_temperature": 4.0,
    },
}
