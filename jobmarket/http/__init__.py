"""Asking other people's servers: the client, the limits per host, and which addresses are safe."""
