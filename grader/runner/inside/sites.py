"""Call sites in the student's code, as `file:line:offset`, and the call chains that they form."""

import sys
from types import CodeType, FrameType

root = ""  # the private copy of the submission; empty outside a run
compiled_files: set[str] = set()  # compiled by the parent, under names relative to `root`
base_frame: FrameType | None = None  # the runner's frame below all of the student's
# For instrumented code, by id: the offset that each instruction has in the original code.
original_offsets: dict[int, dict[int, int]] = {}


class CallChain:
    """A node in the tree of call chains seen so far, so that each chain is formatted once."""

    __slots__ = ("caller", "children", "code", "site", "text")

    def __init__(self, caller: CallChain | None, code: CodeType | None, site: str) -> None:
        self.caller, self.code, self.site = caller, code, site
        self.text: str = f"{site} < {caller.text}" if caller and caller.text else site
        self.children: dict[tuple[int, int], CallChain] = {}

    def extend(self, frame: FrameType) -> CallChain:
        """Return the chain with `frame` as its innermost call. Recursion is folded to the outermost activation."""
        code = frame.f_code
        if not (name := get_student_file(code.co_filename)):
            return self
        caller = ancestor = self
        while ancestor.caller:
            if ancestor.code is code:
                caller = ancestor.caller
            ancestor = ancestor.caller
        offset = original_offsets.get(id(code), {}).get(frame.f_lasti, frame.f_lasti)
        key = id(code), frame.f_lasti
        if key not in caller.children:
            caller.children[key] = CallChain(caller, code, f"{name}:{frame.f_lineno}:{offset}")
        return caller.children[key]


_empty_chain = CallChain(None, None, "")


def get_call_chain() -> CallChain:
    """Return the chain of the student's frames on the current stack."""
    frames = []
    frame = sys._getframe(1).f_back
    while frame and frame is not base_frame:
        frames.append(frame)
        frame = frame.f_back
    chain = _empty_chain
    for frame in reversed(frames):
        key = id(frame.f_code), frame.f_lasti
        if not (child := chain.children.get(key)):
            child = chain.children[key] = chain.extend(frame)
        chain = child
    return chain


def get_student_file(filename: str) -> str:
    """Return `filename` relative to the submission, or an empty string if the file is not the student's."""
    if filename in compiled_files:
        return filename
    return filename[len(root) + 1 :] if root and filename.startswith(root) else ""
