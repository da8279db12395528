"""Groups, their members and their settings."""
