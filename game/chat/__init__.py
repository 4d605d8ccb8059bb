"""The chat line: from what is typed to a message, or to a command and its reply."""
