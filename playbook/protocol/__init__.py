"""The server's messages and logs, to and from bytes. No sockets."""
