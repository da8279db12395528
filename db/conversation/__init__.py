"""What a conversation must remember between updates."""
