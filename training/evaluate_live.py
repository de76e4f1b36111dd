"""Follow simulated hand-held videos as the page does, and see what is settled."""

import argparse
import sys
from collections import Counter
from typing import Any

from sheetscan.rules.record import from_record
from sheetscan.vision.page import Page
from sheetscan.web.scorer.live import read_frame
from training.synth import habits
from training.synth.cases import hand_for, new_game
from training.synth.rng import Rng
from training.synth.staged import table_marks
from training.synth.videos import SIZE, laid_table, sweep
from training.trials import run_trials, trial_parser, unseen_materials


def _video(options: argparse.Namespace, number: int) -> Counter[str]:
    seed, materials = options.seed, unseen_materials(options)
    rng, papers = Rng(f"{seed} video {number}"), []
    for marked in table_marks(f"{seed} {number}", 4):
        paper = new_game(Rng(f"{seed} pad {number}"), materials, "classic")
        paper.marked, hand = marked, hand_for(rng, materials, "none")
        if rng.maybe(0.3):
            hand.take_own_cross()
        habits.tidy(hand, paper)
        papers.append(paper)
    covered = rng.choice([box for box in papers[0].boxes if box.startswith("green")])
    known: list[dict[str, Any]] = []
    game = {"lockAfter": None, "language": "en", "players": [], "sheets": [], "papers": known}
    truths, count = [paper.marked for paper in papers], Counter(sheets=4)
    for frame in sweep(rng, laid_table(rng, materials, papers, covered)):
        page = Page(1, 1, SIZE, lambda _, frame=frame: frame)  # type: ignore[misc]
        for seen in (each for each in read_frame(page, game)["sheets"] if "views" in each):
            if seen["paper"] is None:
                known.append({"scans": []})
            followed = known[-1 if seen["paper"] is None else seen["paper"]]
            followed["views"], followed["spare"] = (
                seen["views"],
                followed.get("spare") or "spare" in seen,
            )
            if "news" in seen:
                followed["scans"].append(seen["news"]["record"])
                followed["views"], sheet = [], from_record(seen["news"]["record"])
                followed["settled"] = sheet.status != "review"
                count["wrong"] += followed["settled"] and set(sheet.marked) not in truths
    entered = [each for each in known if each["scans"] or each["spare"]]
    count["settled"] = sum(each.get("settled", False) for each in entered)
    count["too many"], count["missed"] = max(len(entered) - 4, 0), max(4 - len(entered), 0)
    return count


def main() -> int:
    parser = trial_parser(__doc__)
    parser.add_argument("--videos", type=int, default=25, help="of four sheets each")
    parser.add_argument("--min-settled", type=float, default=90, metavar="PERCENT")
    options = parser.parse_args()
    count = sum(run_trials(_video, options, options.videos), Counter[str]())
    print(
        f"{count['sheets']} simulated sheets: {count['settled']} settled, {count['wrong']} "
        f"wrongly, {count['missed']} missed, {count['too many']} entered twice."
    )
    faults = count["wrong"] + count["missed"] + count["too many"]
    return int(faults > 0 or 100 * count["settled"] < options.min_settled * count["sheets"])


if __name__ == "__main__":
    sys.exit(main())
