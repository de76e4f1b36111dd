"""From a folder of photos to standings. Only reading new photos loads an imaging library."""
