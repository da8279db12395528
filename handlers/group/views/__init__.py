"""The group itself: arrival, help and settings."""
