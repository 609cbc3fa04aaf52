"""Solids, nets, tabs and packing. Pure, in millimetres. Private."""
