"""The training loop and its checkpoints."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from sheetscan.vision import outputs, views
from training import architectures
from training.export import export
from training.optimiser import Optimiser
from training.tasks import LastTask, Task
from training.tasks.closer_look import CloserLook
from training.tasks.examiner import Examiner
from training.tasks.finder import Finder
from training.tasks.ink import Stretches
from training.tasks.locator import Locator
from training.tasks.prints import Prints
from training.tasks.whole_sheets import WholeSheets
from training.tasks.writing import Writing

_REPORT_EVERY = 250


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    task: Callable[[Path], Task]
    steps: int
    rate: float = 1
    """Scales the learning rates."""
    builds_on: str | None = None
    """The recipe whose layers it takes over, and leaves as they are."""
    goes_on: tuple[str, ...] = ()
    """Those of them that it trains further."""


_LETTER_READER = partial(architectures.LineReader, views.WORD_HEIGHT, outputs.LETTERS)
_WORDS = partial(Writing, "words", dict(zip(views.WORD_WIDTHS, (12, 14, 8), strict=True)))
RECIPES = {
    "stretches": Recipe(architectures.InkReader, Stretches, 66000, rate=0.5),
    "ink": Recipe(
        architectures.InkReader,
        WholeSheets,
        3000,
        rate=0.1,
        builds_on="stretches",
        goes_on=architectures.InkReader.READING,
    ),
    "closer-look": Recipe(architectures.CloserLook, CloserLook, 54000, rate=0.8),
    "examiner": Recipe(architectures.Examiner, Examiner, 6000, rate=0.3, builds_on="closer-look"),
    "print": Recipe(architectures.PrintReader, Prints, 30000),
    "draft-letters": Recipe(_LETTER_READER, _WORDS, 45000),
    "letters": Recipe(partial(_LETTER_READER, large=True), _WORDS, 108000, rate=0.7),
    "digits": Recipe(
        partial(architectures.LineReader, views.TOTAL_HEIGHT, outputs.DIGITS),
        partial(Writing, "totals", dict(zip(views.TOTAL_WIDTHS, (36, 14), strict=True))),
        54000,
    ),
    "finder": Recipe(architectures.finder, Finder, 90000),
    "locator": Recipe(architectures.locator, Locator, 120000),
}


def fit(name: str, work: Path, seed: int, length: float) -> float:
    """Write `work/weights/NAME.onnx`, going on from a checkpoint if there is one.

    Returns the processor seconds of all sittings.
    """
    recipe, checkpoint = RECIPES[name], work / f"{name}.pt"
    steps = max(2, round(recipe.steps * length))
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    network = recipe.network().to(memory_format=torch.channels_last)
    if recipe.builds_on:
        taken = torch.load(work / f"{recipe.builds_on}.pt")["weights"]
        network.eval().load_state_dict(taken, strict=False)
        for layer, weights in network.named_parameters():
            weights.requires_grad_(layer not in taken or layer.startswith(recipe.goes_on))
    # Other processors with AVX-512 imitate bfloat16, at half the speed of float32.
    fast_bfloat = torch.cpu._is_avx512_bf16_supported()
    task = recipe.task(work / "shards")
    optimiser = Optimiser(network, steps, fast_bfloat, recipe.rate)
    first, began = 0, time.process_time()
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        optimiser.resume(saved["optimiser"])
        first, began = saved["step"], began - saved["seconds"]
    rng = np.random.default_rng([seed, first])
    sums: dict[str, float] = defaultdict(float)
    for step in range(first, steps):
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat):
            losses = task.losses(network, rng)
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step(step)
        for part, loss in losses.items():
            sums[part] += loss.item() / _REPORT_EVERY
        if (step + 1) % _REPORT_EVERY == 0 or step + 1 == steps:
            seconds, unfinished = time.process_time() - began, checkpoint.with_suffix(".partial")
            report = " ".join(f"{part} {value:.4f}" for part, value in sums.items())
            print(f"{name} {step + 1}/{steps} {seconds:.0f}s {report}", flush=True)
            sums.clear()
            state = {"weights": network.state_dict(), "optimiser": optimiser.state()}
            torch.save(state | {"step": step + 1, "seconds": seconds}, unfinished)
            unfinished.replace(checkpoint)
    if isinstance(task, LastTask):
        export(network, task.feeds(np.random.default_rng(seed)), work / "weights" / f"{name}.onnx")
    return time.process_time() - began
