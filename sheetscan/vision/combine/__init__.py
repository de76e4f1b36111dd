"""Which readings show one paper, and what they show together. No photo is needed for it."""
