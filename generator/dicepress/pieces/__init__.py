"""Cards, counters, mats and models, as outlines with art. Private."""
