import shutil

import pytest

from grader.runner import ToolchainNotInstalledError, toolchains
from grader.runner.languages import JAVA, detect_language
from grader.runner.recipes.paths import localize_paths
from grader.transcript import Launch, Steer

pytestmark = pytest.mark.slow


def require_toolchain(name):
    for tool in detect_language(name).tools:
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")


GAMES = {
    "game.c": r"""
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        #include <unistd.h>
        int main(void) {
            int n;
            srand(time(NULL));
            system("cls");
            sleep(600);
            printf("Draw %d\nNumber: ", rand());
            scanf("%d", &n);
            printf("Share %d\n", 84 / n);
        }""",
    "game.cpp": r"""
        #include <chrono>
        #include <cstdio>
        #include <random>
        #include <thread>
        int main() {
            int n;
            std::random_device device;
            std::this_thread::sleep_for(std::chrono::minutes(10));
            long now = std::chrono::system_clock::now().time_since_epoch().count();
            printf("Draw %u%ld\nNumber: ", device(), now);
            scanf("%d", &n);
            printf("Share %d\n", 84 / n);
        }""",
    "Game-1 (2).java": r"""
        package school.work;
        import java.util.*;
        public class Game {
            public static void main(String[] args) throws Exception {
                Random generator = new Random();
                Thread.sleep(600000);
                System.out.print("Draw " + generator.nextInt(1000000) + (int) (Math.random() * 1000) + "\nNumber: ");
                System.out.println("Share " + 84 / new Scanner(System.in).nextInt());
            }
        }""",
    "game.js": r"""
        const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
        setTimeout(() => {
            console.log("Draw " + Math.floor(Math.random() * 1e9));
            lines.question("Number: ", (n) => {
                console.log("Share " + 84n / BigInt(n));
                lines.close();
            });
        }, 600000);""",
}


@pytest.mark.parametrize(
    ("name", "cause", "line"),
    [
        ("game.c", "SIGFPE", 0),
        ("game.cpp", "SIGFPE", 0),
        ("Game-1 (2).java", "ArithmeticException", 8),
        ("game.js", "RangeError", 5),
    ],
)
def test_a_game_is_seeded_never_sleeps_and_explains_its_crash(make_host, name, cause, line):
    require_toolchain(name)
    host = make_host({f"week 1/{name}": GAMES[name]})
    first, again, other = (host.start(Launch(f"week 1/{name}", seed=seed)) for seed in (1, 1, 2))
    assert first.waiting, (first.text, first.ending)
    assert first.text.startswith("Draw ") and first.text.endswith("\nNumber: ")
    assert first.text == again.text != other.text
    assert first.send("2").text == "Share 42\n"
    assert (first.ending.kind, first.ending.status) == ("exited", 0)
    again.send("0")
    if again.ending.kind == "crashed" or line:  # on ARM, C divides by zero without complaint
        assert (again.ending.kind, again.ending.cause, again.ending.line) == ("crashed", cause, line)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", "int main() {\n  return nothing;\n}"),
        ("a.c", "int main() {\n  return nothing();\n}"),
        ("a.cpp", "int main() {\n  return nothing;\n}"),
        ("a.java", "public class A {\n  int x = nothing;\n}"),
        ("a.js", "let a = 1;\nlet nothing nothing;\n"),
    ],
)
def test_compile_error_has_its_line(run_program, name, source):
    require_toolchain(name)
    ending = run_program({f"q1/{name}": source}).ending
    assert (ending.kind, ending.cause, ending.file, ending.line) == ("crashed", "compile", f"q1/{name}", 2)
    assert "nothing" in ending.code and ("nothing" in ending.message or name == "a.js")


def test_the_compiler_is_confined_too(make_host, tmp_path):
    require_toolchain("a.c")
    (tmp_path / "secret.h").write_text("#define ANSWER 7\n")
    files = {"a.c": f'#include "{tmp_path}/secret.h"\nint main() {{ return ANSWER; }}'}
    assert make_host(files, sandbox=False).start(Launch("a.c")).ending.status == 7
    ending = make_host(files).start(Launch("a.c")).ending
    assert ending.cause == "compile" and "Permission denied" in ending.message


def test_c_is_linked_with_its_helpers_and_not_with_other_programs(run_program):
    require_toolchain("a.c")
    files = {
        "a.c": '#include <stdio.h>\n#include "half.h"\nint main() { printf("%d", half(8)); }',
        "half.h": "int half(int);",
        "half.c": "int half(int n) { return n / 2; }",
        "b.c": "int main() { return 1; }",
    }
    assert run_program(files).text == "4"


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("#include <cs50.h>\nint main() {}", "cs50"),
        ("#include <conio.h>\nint main() { return kbhit(); }", "windows"),
        ("#include <windows.h>\nint main() { CONSOLE_CURSOR_INFO cursor; }", "windows"),
        ("#include <stdoi.h>\nint main() {}", ""),
        ("#include <conio.h>\nint main() { getch() }", ""),
    ],
)
def test_missing_library_is_distinguished_from_a_mistake(run_program, source, module):
    require_toolchain("a.c")
    ending = run_program({"a.c": source}).ending
    assert (ending.cause, ending.missing_module) == ("compile", module)


def test_the_error_is_the_one_that_any_compiler_would_give(run_program):
    require_toolchain("a.cpp")
    assert run_program({"a.cpp": "#include <cstdio>\nstd::vector<int> all;\nint main() { nothing; }"}).ending.line == 3


def test_c_clock_advances_with_each_line(run_program):
    require_toolchain("a.c")
    source = r"""
        #include <stdio.h>
        #include <time.h>
        int main() {
            long before = time(0);
            getchar();
            long after = time(0);
            printf("%d %d", after - before >= 2, time(0) - after >= 2);
        }"""
    assert run_program({"a.c": source}, "").text == "1 0"


@pytest.mark.parametrize(
    ("written", "run"),
    [
        (r'open("C:\\Users\\sam\\data.txt")', 'open("data.txt")'),
        ('"/Users/sam/work/" + name', '"" + name'),
        (r"'src\\data.txt' '../in/data.txt'", "'src/data.txt' 'data.txt'"),
        (r'"A:\n" "yes\\no" require("../lib") // "C:/x"', r'"A:\n" "yes\\no" require("../lib") // "C:/x"'),
    ],
)
def test_paths_from_the_students_computer_are_made_local(written, run):
    assert localize_paths(written) == run


def test_a_window_is_a_missing_module(run_program):
    require_toolchain("a.java")
    source = 'class A { public static void main(String[] a) { javax.swing.JOptionPane.showInputDialog("Name"); } }'
    assert run_program({"A.java": source}).ending.missing_module == "Swing"


def test_java_draws_are_logged_and_steered(make_host):
    require_toolchain("a.java")
    host = make_host(
        {
            "Main.java": """
                import java.util.*;
                import java.util.concurrent.ThreadLocalRandom;
                class Main {
                    public static void main(String[] args) {
                        List<Card> deck = new ArrayList<>(List.of(new Card(2), new Card(3), new Card(4)));
                        Collections.shuffle(deck);
                        int roll = ThreadLocalRandom.current().nextInt(1, 7);
                        System.out.println(deck.get(0).rank + " " + roll + " " + Math.random() + " Math.random() ♠");
                        System.out.println(new Random(42).nextInt(100));
                        if (new Scanner(System.in).nextBoolean()) while (true) deck.add(deck.get(0));
                        while (true) {}
                    }
                }""",
            "Card.java": "public class Card { int rank; Card(int rank) { this.rank = rank; } }",
        },
        memory_mb=32,
    )
    run = host.start(Launch("Main.java", steering=(Steer(((2, None), 5, 0.25)),), describe_draws=True))
    assert run.text == "4 6 0.25 Math.random() ♠\n30\n"  # 30 is what any JDK gives for that seed
    assert run.draws[0].options == ("Card(rank=2)", "Card(rank=3)", "Card(rank=4)")
    assert [(draw.size, draw.low, draw.own_seed) for draw in run.draws[1:]] == [
        (6, 1, False),
        (0, None, False),
        (100, 0, True),
    ]
    run.send("true")
    assert run.ending.cause == "memory"


@pytest.mark.parametrize(
    "source",
    [
        'const prompt = require("prompt-sync")(); console.log("Hi " + prompt("Name? "));',
        'const input = require("readline-sync"); console.log("Hi " + input.question("Name? "));',
        'alert("Hi " + prompt("Name?"));',
        """import { createInterface } from "node:readline/promises";
        const lines = createInterface(process.stdin, process.stdout);
        console.log("Hi " + await lines.question("Name? "));
        lines.close();""",
    ],
)
def test_javascript_input_methods(run_program, source):
    require_toolchain("a.js")
    run = run_program({"a.js": source}, "Zoë")
    assert (run.text, run.ending.kind) == ("Name? Hi Zoë\n", "exited")


def test_javascript_is_steered_reads_to_the_end_and_names_a_missing_package(run_program):
    require_toolchain("a.js")
    source = 'console.log(Math.random(), require("fs").readFileSync("/dev/stdin", "utf8").length); require("chalk")'
    run = run_program({"a.js": source}, "abc", steering=(Steer((0.5,)),))
    assert run.end_input().text == "0.5 4\n"
    assert run.ending.missing_module == "chalk"


def test_a_missing_toolchain_says_what_to_install(run_program, monkeypatch):
    installed = toolchains.get_fingerprints([JAVA])
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolchainNotInstalledError, match="apt install default-jdk"):
        run_program({"Main.java": "class Main {}"})
    assert toolchains.get_fingerprints([JAVA]) == {"Java": ""}
    monkeypatch.undo()
    assert bool(installed["Java"]) == bool(shutil.which("javac") or shutil.which("java"))


@pytest.mark.parametrize(
    "source",
    [
        """const lines = require("readline").createInterface(process.stdin, process.stdout);
        const timer = setTimeout(() => process.exit(), 3000);
        lines.question("Name? ", (name) => { clearTimeout(timer); console.log("Hi " + name); lines.close(); });""",
        """const lines = require("readline").createInterface(process.stdin);
        setTimeout(() => process.stdout.write("Name? "), 2000);
        setTimeout(() => process.exit(), 60000);
        lines.on("line", (name) => { console.log("Hi " + name); lines.close(); });""",
        """let seconds = 10;
        setInterval(() => --seconds || process.exit(), 1000);
        process.stdout.write("Name? ");
        process.stdin.on("data", (name) => { process.stdout.write("Hi " + name); process.stdin.destroy(); });""",
    ],
)
def test_a_javascript_timeout_does_not_fire_at_a_prompt(run_program, source):
    require_toolchain("a.js")
    run = run_program({"a.js": source}, "Al")
    assert (run.text, run.ending.kind) == ("Name? Hi Al\n", "exited")


def test_readline_sync_options(run_program):
    require_toolchain("a.js")
    source = """
        const input = require("readline-sync");
        console.log(input.question("Hand? ", { limit: ["rock", "paper"] }));
        console.log(input.question("Name? ", { defaultInput: "Al" }), input.keyIn("Key? ", { limit: "$<1-3>" }));
        console.log(input.keyInYNStrict("Sure?"), input.questionInt("Age? "));
        input.questionPath();"""
    run = run_program({"a.js": source}, "stone", "ROCK", "", "4", "2", "x", "N", "old", "9")
    assert run.text == (
        "Hand? Input another, please. [rock/paper]\nHand? ROCK\nName? Key? Key? Al 2\n"
        "Sure? [y/n]: Sure? [y/n]: Age? Input valid number, please.\nAge? false 9\n"
    )
    assert run.ending.missing_module == "readline-sync"


def test_a_compact_java_file_runs_with_a_fixed_clock(run_program):
    require_toolchain("a.java")
    source = """
        // No class, as Java 25 allows
        record Day(LocalDate date) {}
        void main() throws Exception {
            Thread.currentThread().sleep(60000);
            IO.println(IO.readln("Name? ") + " " + new Day(LocalDate.now()).date() + " " + new Date().getTime() / 1000);
            List.of(File.createTempFile("scores", "")).get(1);
        }"""
    run = run_program({"hello.java": source}, "Al", now=86400)
    assert (run.text, run.ending.file, run.ending.line) == ("Name? Al 1970-01-02 86461\n", "hello.java", 6)
    assert "IndexOutOfBounds" in run.ending.cause


def test_java_starts_the_public_class_and_a_newer_method_is_no_mistake(make_host):
    require_toolchain("a.java")
    template = "%s { public static void main(String[] args) { System.out.print(%s); } }\n"
    host = make_host(
        {
            "Game.java": template % ("class Check", 1) + template % ("public class Game", 2),
            "Newer.java": template % ("class Newer", "java.util.List.of(3).getFirst()"),
        }
    )
    assert host.start(Launch("Game.java")).text == "2"
    run = host.start(Launch("Newer.java"))
    assert run.text == "3" or "newer version of Java" in host.find_environment_issue(run)


def test_rand_is_traced_and_steered(make_host):
    require_toolchain("a.c")
    source = r"""
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int roll(void) { return rand() % 6; }
        int main(void) {
            srand(time(0));
            for (int i = 0; i < 3; i++) printf("%d ", roll());
            printf("%d\nBet 10? ", roll());
            getchar();
        }"""
    host = make_host({"a.c": source})
    run = host.start(Launch("a.c", trace=True))
    first, *_, last = run.draws
    assert run.text.split()[:4] == [str(draw.pick % 6) for draw in run.draws]
    assert (first.site == last.site, first.stack == last.stack, first.own_seed) == (True, False, False)
    assert [write.site for write in run.last.writes] == ["template:# # # #", run.last.input_site]
    steered = host.start(Launch("a.c", steering=(Steer((5, None, 0.5), site=first.site, repeat=True),)))
    assert steered.text.split()[:4] == ["5", run.text.split()[1], str(2**30 % 6), "5"]
