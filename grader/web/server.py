"""Serves a Flask app with waitress."""

import logging
import resource
import signal
import sys
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from grader.errors import InputError

MAX_CONNECTIONS = 1000  # browsers keep several idle connections each, so one class exceeds waitress's default of 100
IDLE_CONNECTION_SECONDS = 30
MAX_BODY_BYTES = 16 << 20  # waitress rejects a larger body unread; the app explains any smaller one that it rejects


def exit_on_sigterm() -> None:
    """Make SIGTERM unwind the stack, so that context managers stop their worker processes."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())


def serve_app(app: Flask, host: str, port: int, on_listening: Callable[[str], None], thread_count: int = 8) -> None:
    """Serve until SIGINT or SystemExit. `on_listening` receives the base URL once the socket is bound."""
    host = "127.0.0.1" if host.lower() == "localhost" else host
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits for a thread
    descriptor_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=thread_count,
            max_request_body_size=MAX_BODY_BYTES,
            connection_limit=min(MAX_CONNECTIONS, descriptor_limit // 2) if descriptor_limit > 0 else MAX_CONNECTIONS,
            channel_timeout=IDLE_CONNECTION_SECONDS,
            asyncore_use_poll=True,  # select() fails on descriptors from 1024 up
        )
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}. Choose another with --port") from None
    address = f"[{host}]" if ":" in host else host
    on_listening(f"http://{address}:{getattr(server, 'effective_port', port)}/")
    sys.stdout.flush()
    server.run()
