"""Drops simulated discs through the models of a manifest. See docs/branch-fairness.md."""
