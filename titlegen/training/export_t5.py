"""T5's files in a bundle: the adapter, and graphs that leave their weights to be merged later."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import keras
import onnx
import tensorflow as tf

from titlegen.data.vocabulary import STOP
from titlegen.errors import needs_t5_extra
from titlegen.models.graphs import GraphSource, Tensors, network_graphs
from titlegen.models.t5 import T5Model
from titlegen.models.t5_narrow import NarrowT5Model
from titlegen.runtime.bundle import ADAPTER, MERGED, TITLE_PIECES, Bundle
from titlegen.runtime.pretrained.merging import layout
from titlegen.training.corpus import Example
from titlegen.training.export import to_onnx


def title_pieces(examples: Iterable[Example], start: Bundle | None) -> list[int]:
    """Those that titles have needed twice beyond their own input, and those that `start` lists."""
    counts = Counter[int]()
    for example in examples:
        counts.update({*example.title.tolist()}.difference(example.ids[:, 0].tolist()))
    known = json.loads(start.read(TITLE_PIECES)) if start and TITLE_PIECES in start else ()
    return sorted({STOP, *known, *(piece for piece, count in counts.items() if count > 1)})


def adapter_files(model: T5Model, pieces: Sequence[int] = ()) -> dict[str, bytes]:
    """With `pieces`, the graphs' output layer is narrowed to them and the input's own."""
    with needs_t5_extra():
        from safetensors.numpy import save

    # Half precision would lose small changes to the base's own weights, which are large.
    learned = {
        name: variable.numpy().astype("float16" if name.endswith((".down", ".up")) else "float32")
        for name, variable in model.named_weights()
        if variable.trainable
    }
    files, shape = {ADAPTER: save(learned)}, replace(model.shape, rank=0, precision="float32")
    plain = NarrowT5Model(model.codec, shape, pieces) if pieces else T5Model(model.codec, shape)
    if pieces:
        files[TITLE_PIECES] = json.dumps(pieces).encode()
    weights = dict(plain.named_weights())
    graphs = network_graphs(plain).items()
    return files | {f"{name}.onnx": _without_weights(source, weights) for name, source in graphs}


def _without_weights(source: GraphSource, weights: dict[str, keras.Variable]) -> bytes:
    """Traced with its weights as inputs, which then become references into the merged file."""

    def function(inputs: Tensors) -> Tensors:
        with keras.StatelessScope([(variable, inputs[name]) for name, variable in weights.items()]):
            return source.function(inputs)

    names = {f"weight_{number}": name for number, name in enumerate(sorted(weights))}
    specs = {name: tf.TensorSpec(weights[name].shape, name=alias) for alias, name in names.items()}
    model = to_onnx(GraphSource(function, source.signature | specs))
    graph, places = model.graph, layout({name: weights[name].shape for name in weights})
    used = {name for node in graph.node for name in node.input}
    for entry in [entry for entry in graph.input if entry.name in names]:
        graph.input.remove(entry)
        if entry.name in used:
            name = names[entry.name]
            graph.initializer.append(_reference(entry.name, weights[name].shape, places[name]))
    return model.SerializeToString()


def _reference(name: str, shape: tuple[int, ...], place: range) -> onnx.TensorProto:
    tensor = onnx.TensorProto(name=name, dims=shape, data_type=onnx.TensorProto.FLOAT)
    tensor.data_location = onnx.TensorProto.EXTERNAL
    for key, value in ("location", MERGED), ("offset", place.start), ("length", len(place)):
        tensor.external_data.add(key=key, value=str(value))
    return tensor
