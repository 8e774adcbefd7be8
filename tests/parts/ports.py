import socket

LOOPBACK = "127.0.0.1"


def free_port():
    """A loopback port on which nothing listens just now."""
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
