"""A bundle's exported graphs in ONNX Runtime."""

import json
import os
from collections import deque
from pathlib import Path

# ONNX Runtime would report its own start to Microsoft, before any call could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from titlegen.runtime.bundle import MERGED, TITLE_PIECES, Bundle
from titlegen.runtime.own_pieces import NarrowInfdec
from titlegen.runtime.stepping import Arrays, Infdec, Infenc
from titlegen.runtime.streaming import stop_if_abandoned

onnxruntime.disable_telemetry_events()  # Some Windows builds heed only this.

_WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"


class ExportedNetwork:
    def __init__(self, bundle: Bundle) -> None:
        self.codec = bundle.codec
        if MERGED in bundle:
            deque(bundle.chunks(MERGED), maxlen=0)  # The runtime reads it unchecked.
        encode, step, output = (
            ExportedGraph(bundle.read(f"{name}.onnx"), bundle.folder)
            for name in ("infenc", "infdec", "output")
        )
        listed = json.loads(bundle.read(TITLE_PIECES)) if TITLE_PIECES in bundle else []
        if output.shapes["logprobs"][-1] != (len(listed) or self.codec.writable):
            raise bundle.wrong_manifest("codec.writable doesn't fit the graphs")
        if ("log_gate" in step.shapes) != self.codec.copies:
            raise bundle.wrong_manifest("codec.copies doesn't fit the graphs")
        self.infenc = Infenc(encode)
        graphs = step, output, self.codec.token_count
        self.infdec = NarrowInfdec(*graphs, listed) if listed else Infdec(*graphs)


class ExportedGraph:
    def __init__(self, serialised: bytes, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # The matrices are too small to share out; threads take whole batches instead.
        options.intra_op_num_threads = 1
        # A memory plan is kept for each shape seen, and batches come in endless shapes.
        options.enable_mem_pattern = False
        options.add_session_config_entry(_WEIGHTS_FOLDER, str(folder))
        self._session = onnxruntime.InferenceSession(serialised, options, ["CPUExecutionProvider"])
        self.shapes = {output.name: output.shape for output in self._session.get_outputs()}

    def __call__(self, inputs: Arrays) -> Arrays:
        stop_if_abandoned()
        return dict(zip(self.shapes, self._session.run(list(self.shapes), inputs), strict=True))
