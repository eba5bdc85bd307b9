import os

from grader.runner import Function, Parameter
from grader.transcript import Launch

MODULE = """
    import functools
    from os.path import join
    def every(a, /, b=2, *rest, c=None, **more): yield from (a, {b: (1.5, "x")})
    @functools.cache
    def cached(n): return n
    class Counter:
        def __init__(self, start=0): self.start = start
        def __call__(self, step): return self.start + step
    def ask(): return input("Name? ")
    def endless():
        while True: yield 1
    if __name__ == "__main__":
        print("main")
    exit()
"""


def test_functions_are_listed_with_their_parameters(run_program):
    run = run_program(MODULE, as_module=True)
    found = {function.name: function for function in run.functions}
    assert (run.text, run.last.raised, run.ending) == ("", "SystemExit: None", None)
    assert list(found) == ["every", "cached", "Counter", "ask", "endless"]
    assert [(it.name, it.kind, it.default) for it in found["every"].parameters] == [
        ("a", "positional", None),
        ("b", "either", "2"),
        ("rest", "args", None),
        ("c", "keyword", "None"),
        ("more", "kwargs", None),
    ]
    calling = Function("__call__", (Parameter("step", "either"),))
    assert found["Counter"] == Function("Counter", (Parameter("start", "either", "0"),), True, (calling,))


def test_calls_return_raise_and_ask(make_host):
    host = make_host(MODULE)
    run = host.start(Launch("main.py", as_module=True))
    assert run.call("every(1)").returned == [1, {"2": [1.5, "x"]}]
    assert run.call("Counter(1)").returned_callable.parameters == (Parameter("step", "either"),)
    assert run.call("cached()").raised.startswith("TypeError: ")
    assert "more than" in run.call("endless()").raised
    assert run.call("ask()").text == "Name? " and run.waiting
    assert run.send("Al").returned == "Al" and not run.waiting
    assert host.replay(run.transcript()).turns == run.turns


def test_service_uses_its_channel_and_is_seeded(make_host):
    host = make_host("import random\nprint('noise' * 100_000)\nPICK = random.random()")
    adapter = """
def main(entry, channel):
    import os
    names = {}
    exec(open(entry).read(), names)
    os.write(channel, os.read(channel, 9) + repr(names["PICK"]).encode())
    while os.read(channel, 9):
        while True: pass
"""
    replies = []
    for seed in (1, 1, 2):
        service = host.start_service(Launch("main.py", seed=seed), adapter, cpu_seconds=0.1)
        os.write(service.channel, b"?")
        replies.append(os.read(service.channel, 99))
        assert service.poll_ending() is None
    assert replies[0] == replies[1] != replies[2]
    assert 0 < service.get_cpu_seconds() < 0.1
    os.write(service.channel, b"hang")
    assert os.read(service.channel, 9) == b""
    assert service.poll_ending().cause == "time"


def test_a_call_takes_statements_and_reports_exception_types_and_exact_numbers(run_program):
    run = run_program("from fractions import Fraction\nfrom decimal import Decimal", as_module=True)
    assert run.call("half = Fraction(1, 2)").raised == ""
    assert run.call("half, Decimal('3.0')").returned == [0.5, 3]
    assert run.call("{}[1]").raised_types == ("KeyError", "LookupError", "Exception", "BaseException")
