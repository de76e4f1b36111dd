"""The training loop, its checkpoints, and the export to ONNX."""

import io
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from sheetscan.vision.outputs import READER_CONTEXT
from training import architectures
from training.optimiser import Optimiser
from training.tasks import Task
from training.tasks.boxes import ReadingBoxes
from training.tasks.digits import ReadingDigits
from training.tasks.examining import Examining
from training.tasks.finding import Finding, FindingPenalties, Locating

_REPORT_EVERY = 250


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    task: Callable[[Path], Task]
    view: tuple[int, int, int]
    """The shape of an example input."""
    steps: tuple[int, ...]
    """Where each stage ends. The learning rate rises again at the start of a stage."""


RECIPES = {
    "locator": Recipe(architectures.locator, Locating, (256, 320, 3), (6000,)),
    "finder": Recipe(architectures.finder, Finding, (224, 320, 3), (8000, 11_000)),
    "penalties": Recipe(architectures.finder, FindingPenalties, (96, 160, 3), (5000,)),
    "boxes": Recipe(architectures.BoxReader, ReadingBoxes, (48, 48, 3), (10_000, 39_000)),
    "examiner": Recipe(architectures.Examiner, Examining, (72, 72, 6), (24_000,)),
    "digits": Recipe(architectures.DigitReader, ReadingDigits, (40, 64, 3), (13_000, 36_000)),
}


def fit(name: str, work: Path, out: Path, seed: int, steps: int) -> None:
    """Train up to step `steps`, going on from the checkpoint in `work` if there is one."""
    recipe, checkpoint = RECIPES[name], work / f"{name}.pt"
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    network, start = recipe.network().to(memory_format=torch.channels_last), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        start = saved["step"]
    task, optimiser = recipe.task(work / "shards"), Optimiser(network)
    rng = np.random.default_rng([seed, start])
    fast_bfloat = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    sums: dict[str, float] = defaultdict(float)
    began = time.monotonic()
    for step in range(start, steps):
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat):
            losses = task.losses(network, rng)
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step(step, steps)
        for part, loss in losses.items():
            sums[part] += loss.item() / _REPORT_EVERY
        if (step + 1) % _REPORT_EVERY == 0:
            report = " ".join(f"{part} {value:.4f}" for part, value in sums.items())
            print(f"{name} {step + 1}/{steps} {time.monotonic() - began:.0f}s {report}", flush=True)
            sums.clear()
            partial = checkpoint.with_suffix(".partial")
            torch.save({"weights": network.state_dict(), "step": step + 1}, partial)
            partial.replace(checkpoint)
    export(network, recipe.view, out / f"{name}.onnx")


def export(network: nn.Module, view: tuple[int, ...], path: Path) -> None:
    """Weights are stored as 16-bit floats, and widened again when the model loads."""
    exported = io.BytesIO()
    inputs, outputs = {"views": torch.zeros((2, *view), dtype=torch.uint8)}, ["output"]
    if isinstance(network, architectures.BoxReader):
        outputs.append("sheet")
    elif isinstance(network, architectures.Examiner):
        inputs["context"] = torch.zeros(1, READER_CONTEXT)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            exported,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={"views": {0: "n", 1: "height", 2: "width"}},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    for tensor in model.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.ndim > 1 and values.dtype == np.float32:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(model.SerializeToString())
