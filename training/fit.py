"""The training loop and its checkpoints."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from training import architectures
from training.export import export
from training.optimiser import Optimiser
from training.tasks import Task
from training.tasks.digits import Digits
from training.tasks.examiner import Examiner
from training.tasks.finder import Finder, Penalties
from training.tasks.locator import Locator
from training.tasks.reader import Reader
from training.warm_start import warm_start

_REPORT_EVERY = 250


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    task: Callable[[Path], Task]
    steps: int


RECIPES = {
    "locator": Recipe(architectures.locator, Locator, 300),
    "finder": Recipe(architectures.finder, Finder, 900),
    "penalties": Recipe(architectures.finder, Penalties, 400),
    "boxes": Recipe(architectures.BoxReader, Reader, 6000),
    "examiner": Recipe(architectures.Examiner, Examiner, 7000),
    "digits": Recipe(architectures.DigitReader, Digits, 2500),
}


def fit(name: str, work: Path, start: Path | None, seed: int, length: float) -> float:
    """Write `work/weights/NAME.onnx`, going on from a checkpoint if there is one.

    `start` is a folder of earlier weights. Returns the processor seconds of all sittings.
    """
    recipe, checkpoint = RECIPES[name], work / f"{name}.pt"
    steps = max(2, round(recipe.steps * length))
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    network = recipe.network().to(memory_format=torch.channels_last)
    if start:
        # The first layer costs a third of each step, and has nothing more to learn.
        network.first_layer().requires_grad_(False)
    task, optimiser = recipe.task(work / "shards"), Optimiser(network, steps, bool(start))
    first, began = 0, time.process_time()
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        first, began = saved["step"], began - saved["seconds"]
    elif start:
        warm_start(network, start / f"{name}.onnx")
    rng = np.random.default_rng([seed, first])
    # Other processors with AVX-512 imitate bfloat16, at half the speed of float32.
    fast_bfloat = torch.cpu._is_avx512_bf16_supported()
    sums: dict[str, float] = defaultdict(float)
    for step in range(first, steps):
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat):
            losses = task.losses(network, rng)
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step(step)
        for part, loss in losses.items():
            sums[part] += loss.item() / _REPORT_EVERY
        if (step + 1) % _REPORT_EVERY == 0 or step + 1 == steps:
            seconds, partial = time.process_time() - began, checkpoint.with_suffix(".partial")
            report = " ".join(f"{part} {value:.4f}" for part, value in sums.items())
            print(f"{name} {step + 1}/{steps} {seconds:.0f}s {report}", flush=True)
            sums.clear()
            torch.save(
                {"weights": network.state_dict(), "step": step + 1, "seconds": seconds}, partial
            )
            partial.replace(checkpoint)
    export(network, task.feeds(np.random.default_rng(seed)), work / "weights" / f"{name}.onnx")
    return time.process_time() - began
