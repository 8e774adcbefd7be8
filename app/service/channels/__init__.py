"""Where else people want to be told: a chat, ntfy, a calendar."""
