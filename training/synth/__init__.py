"""Draws sheets, plays games on them and photographs them, all from a seed."""
