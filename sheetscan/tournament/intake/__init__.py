"""From a folder's files to entries for the log: which paper a photo shows, and whose it is."""
