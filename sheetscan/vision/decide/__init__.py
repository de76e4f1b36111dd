"""From readings to marks: plain functions that see no photo."""
