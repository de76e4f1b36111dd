"""Cuts simulated photos into examples and fits the networks to them."""
