"""From readings to marks: plain functions that see no pixel, and every tuning number."""
