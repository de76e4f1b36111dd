"""Standings, tie-breaks, seasons and statistics."""
