"""Hoppers, furnaces and chests that sleep through the ticks in which they would do nothing."""
