"""The rules of Qwixx. Pure Python: nothing here sees a pixel."""
