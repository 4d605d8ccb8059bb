"""What the server and the client share: the messages, and how they are carried."""
