"""Prints a warm scan's seconds and its ratio to `cv2.imread`, for each photo named.

It is a process of its own, so that nothing else has shaped its heap.
"""

import sys
import time
from collections.abc import Callable
from statistics import median

import cv2

import sheetscan

_REPEATS = 9


def _timed(action: Callable[[str], object], photo: str) -> float:
    start = time.process_time()
    action(photo)
    return time.process_time() - start


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for photo in sys.argv[1:]:
        sheetscan.scan(photo)
        # The two take turns, so that both meet the same load on the machine.
        pairs = [
            (_timed(sheetscan.scan, photo), _timed(cv2.imread, photo)) for _ in range(_REPEATS)
        ]
        print(median(scan for scan, _ in pairs), median(scan / read for scan, read in pairs))
