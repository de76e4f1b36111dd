"""The measured geometry of one edition, and learning it from a blank."""
