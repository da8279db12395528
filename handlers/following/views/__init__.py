"""A season without typing: following, rounds and reminders."""
