"""The wire formats. The grader is trusted and sends marshal frames; the sandbox is not, and sends JSON lines."""

import marshal
import os
from _json import encode_basestring_ascii, make_encoder
from _socket import CMSG_SPACE, socket
from time import clock_gettime
from typing import Any

CHANNEL = 3  # the descriptor of a child's socket to the grader
HEADER_BYTES = 4
# Commands from the grader to a parent, about one child.
QUERY_IDENTITY, QUERY_STATE, SAMPLE_STACK, STOP = b"i", b"?", b"s", b"!"

_ANCILLARY_BYTES = CMSG_SPACE(16)
# The json package would cost every zygote its import, and every fork its pages.
_encode = make_encoder(None, repr, encode_basestring_ascii, None, ":", ",", False, False, False)


def encode_frame(message: object) -> bytes:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    return len(body).to_bytes(HEADER_BYTES) + body


def read_frame(fd: int) -> Any:
    return marshal.loads(_read_exactly(fd, int.from_bytes(_read_exactly(fd, HEADER_BYTES))))


def receive_frame_body(source: socket) -> tuple[bytes, list[int]]:
    """Return the next frame's body, not yet unmarshalled, and the descriptors that were sent with it."""
    header, ancillary, _, _ = source.recvmsg(HEADER_BYTES, _ANCILLARY_BYTES)
    if not ancillary:
        raise EOFError
    return _read_exactly(source.fileno(), int.from_bytes(header)), memoryview(ancillary[0][2]).cast("i").tolist()


def write_json_line(fd: int, fields: dict[str, Any]) -> None:
    line = ("".join(_encode(fields, 0)) + "\n").encode()
    while line:
        line = line[os.write(fd, line) :]


def get_cpu_seconds(pid: int) -> float:
    """Return the CPU time of process `pid`, by the clock that clock_getcpuclockid(3) names. Zero except on Linux."""
    try:
        return clock_gettime(~pid << 3 | 2)
    except OSError:
        return 0.0


def _read_exactly(fd: int, size: int) -> bytes:
    chunks = []
    while size:
        if not (chunk := os.read(fd, min(size, 1 << 20))):
            raise EOFError
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
