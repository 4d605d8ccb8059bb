"""The program's dealings with its computer: paths, logs, sockets and garbage collection."""
