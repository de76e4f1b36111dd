"""The log, its entries and its file, and the state that replaying it gives."""
