"""From a feed's fixtures to each group's matches, cards, reminders and results."""
