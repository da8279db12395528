"""The model in the chat: which team is meant, /odds, /ratings and /live."""
