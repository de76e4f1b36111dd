"""Speed and memory, as ratios measured in one run. Run from the checkout, on an idle machine."""
