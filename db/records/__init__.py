"""Tables, exports and seasons, and moving or deleting what they hold."""
