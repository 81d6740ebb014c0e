#!/usr/bin/env python3
"""Times frama-c-mcp beside the frama-c command line, with the same provers, model and cores.

Usage: ci/bench.py [--binary PATH] [--sizes 10,100] [--no-baseline] [--others DIR] [PART]...

The parts x509, examples and cross-check read x509-parser and acsl-by-example from DIR, and run only when they are named.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "tests" / "corpus"
Json = dict[str, Any]

# Each has a number in its contract, its code and its bound, so that no two functions share a goal.
HEAD = "/*@ requires 0 <= n <= {bound} && \\valid(a + (0 .. n - 1));\n"
LOOP = """  /*@ loop invariant 0 <= i <= n;
      loop invariant \\forall integer k; 0 <= k < i ==> {claim};
      loop assigns {frame};
      loop variant n - i; */
  for (int i = 0; i < n; i++) {body}
"""
WRITER = (
    HEAD
    + """    assigns a[0 .. n - 1];
    ensures \\forall integer k; 0 <= k < n ==> {claim}; */
void f{index}(int *a, int n) {{
{loop}}}
"""
)
SEARCHER = (
    HEAD
    + """    assigns \\nothing;
    ensures 0 <= \\result <= n;
    ensures \\forall integer k; 0 <= k < \\result ==> {claim}; */
int f{index}(int *a, int n) {{
{loop}  return n;
}}
"""
)
SHAPES = [
    (WRITER, "a[k] == {c}", "a[i] = {c};"),
    (SEARCHER, "a[k] != {c}", "if (a[i] == {c}) return i;"),
    (WRITER, "a[k] == k + {c}", "a[i] = i + {c};"),
    (SEARCHER, "a[k] <= {c}", "if (a[i] > {c}) return i;"),
    (WRITER, "a[k] >= {c}", "if (a[i] < {c}) a[i] = {c};"),
]


def array_function(index: int) -> str:
    template, claim, body = SHAPES[index % len(SHAPES)]
    claim, body = claim.format(c=index + 7), body.format(c=index + 7)
    loop = LOOP.format(claim=claim, body=body, frame="i, a[0 .. n - 1]" if template is WRITER else "i")
    return template.format(bound=1000 + index, claim=claim, index=index, loop=loop)


@dataclass
class Timed:
    seconds: float
    megabytes: float  # of the largest process
    output: str


NOT_RUN = Timed(float("nan"), float("nan"), "")


class Client:
    def __init__(self, bench: "Bench") -> None:
        started = time.perf_counter()
        self.process = subprocess.Popen(
            [bench.binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=bench.work, env=bench.env, text=True
        )
        self.request("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}})
        self.first_reply = time.perf_counter() - started

    def request(self, method: str, params: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n")
        self.process.stdin.flush()
        result: Json = json.loads(self.process.stdout.readline())["result"]
        return result

    def call(self, tool: str, **arguments: Any) -> Json:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        assert not result["isError"], result
        content: Json = result["structuredContent"]
        return content

    def slowest_ping(self, tool: str, **arguments: Any) -> float:
        """Pings until the call ends."""
        assert self.process.stdin and self.process.stdout
        params = {"name": tool, "arguments": {**arguments, "wait_seconds": 600}}
        self.process.stdin.write(
            json.dumps({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": params}) + "\n"
        )
        slowest, is_over = 0.0, False
        while not is_over:
            sent = time.perf_counter()
            result = self.request("ping", {})
            if result:
                assert not result["isError"], result
                self.process.stdout.readline()
                is_over = True
            slowest = max(slowest, time.perf_counter() - sent)
            time.sleep(0.005)
        return slowest

    def close(self) -> None:
        self.process.communicate()


class Bench:
    def __init__(self, binary: str, work: Path, with_baseline: bool) -> None:
        self.binary, self.work, self.with_baseline = binary, work, with_baseline
        self.env = {**os.environ, "FRAMA_C_MCP_CACHE_DIR": str(work / "cache"), "PWD": str(work)}
        self.env["WHY3CONFIG"] = str(work / "why3.conf")
        self.run(["why3", "config", "detect"])
        report = json.loads(self.run([binary, "self-check"]).output)
        self.provers = ",".join(prover["name"].lower() for prover in report["provers"])
        print(f"Frama-C {report['frama_c']['version']}; {self.provers}; {os.cpu_count()} cores\n")

    def run(self, command: list[str]) -> Timed:
        with tempfile.TemporaryFile("w+") as output:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=self.work, env=self.env, stdout=output, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            assert process.returncode == 0, command
            output.seek(0)
            return Timed(seconds, usage.ru_maxrss / 1024, output.read())

    def forget_proofs(self) -> None:
        subprocess.run(["rm", "-rf", self.work / "cache" / "proofs", self.work / ".frama-c"], check=True)

    def ours(self, *args: str) -> Timed:
        timed = self.run([self.binary, "check", *args])
        assert json.loads(timed.output)["verdict"] == "proved", timed.output
        return timed

    def baseline(self, *args: str) -> Timed:
        self.forget_proofs()
        if not self.with_baseline:
            return NOT_RUN
        options = f"-wp -wp-rte -wp-model Typed+nocast -wp-timeout 5 -wp-par {os.cpu_count()}"
        return self.run(["frama-c", *options.split(), "-wp-prover", self.provers, *args])

    def write(self, name: str, text: str) -> str:
        (self.work / name).write_text(text)
        return name


def row(what: str, ours: float, reference: float, target: float) -> None:
    against = "" if math.isnan(reference) else f" against {reference:.2f} s: {ours / reference:.3f} (target {target})"
    print(f"{what}: {ours:.2f} s{against}", flush=True)


def median(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(times))


def corpus(bench: Bench) -> None:
    ours = theirs = 0.0
    for case in json.loads((CORPUS / "manifest.json").read_text()):
        if case["expect"] == "proved":
            file, target = str(CORPUS / case["file"]), case["function"]
            theirs += bench.baseline(file, *(["-wp-fct", target] if target else [])).seconds
            ours += bench.ours(file, *(["--function", target] if target else [])).seconds
    row("cold, honest corpus", ours, theirs, 1)


def scale(bench: Bench, sizes: list[int], with_baseline: bool) -> None:
    colds = []
    for size in sizes:
        text = "".join(array_function(index) for index in range(size))
        file = bench.write("arrays.c", text)
        theirs = bench.baseline(file) if with_baseline else NOT_RUN
        bench.forget_proofs()
        colds.append(bench.ours(file))
        row(f"cold, {size} functions", colds[-1].seconds, theirs.seconds, 1)
        print(f"  largest process: {colds[-1].megabytes:.0f} MB against {theirs.megabytes:.0f} MB (target 400)")
    cold = colds[-1].seconds
    row(f"{sizes[-1]} functions against {sizes[0]}", cold, colds[0].seconds, 11)
    row("nothing changed, new process, against cold", bench.ours(file).seconds, cold, 0.05)
    client = Client(bench)
    client.call("check", files=[file])
    for where, check in [("server", lambda: client.call("check")), ("new process", lambda: bench.ours(file))]:
        edited = f"{{\n    int v{len(where)} = i;\n    a[v{len(where)}] = 7;\n  }}"
        bench.write(file, text.replace("a[i] = 7;", edited))
        row(f"one body edited, {where}, against cold", median(check, 1), cold, 0.05)
    client.close()


def length(bench: Bench) -> None:
    def timed(line: str, count: int) -> float:
        body = "".join(line.format(index) for index in range(count))
        text = f"/*@ requires 0 <= x <= 1000; assigns \\nothing; */\nint f(int x) {{\n  int r = x;\n{body}  return r;\n}}\n"
        return bench.ours(bench.write("long.c", text), "--cache", "None").seconds

    for what, line, few in [("statements", "  r = r + {0};\n", 20), ("branches", "  if (x == {0}) r = {0};\n", 10)]:
        row(f"{10 * few} {what} against {few}", timed(line, 10 * few), timed(line, few), 12)


def explaining(bench: Bench) -> None:
    def seconds(name: str, *flags: str) -> float:
        return median(lambda: bench.run([bench.binary, "check", str(CORPUS / name), "--cache", "None", *flags]), 3)

    text = (CORPUS / "ok-linear-search.c").read_text()
    weak = bench.write("weak.c", "".join(line for line in text.splitlines(True) if "invariant \\forall" not in line))
    cases = [
        ("a wrong file", "wrong-post.c", 3),
        ("a weak proof", str(bench.work / weak), 3),
        ("a proved file", "ok-fill.c", 0),
    ]
    for what, name, target in cases:
        print(f"explaining adds to {what}: {seconds(name) - seconds(name, '--no-explain'):.2f} s (target {target})")


def witnesses(bench: Bench) -> None:
    """The whole of a cold check, with its default timeout, until the reply with the witness."""
    runs = ROOT / "tests" / "verdict" / "kinds" / "runs"
    cases = [(CORPUS / name, "full") for name in ["div-zero.c", "out-of-bounds.c", "wrong-post.c"]]
    cases += [(runs / name, "program") for name in ["block-overrun.c", "magic-value.c", "failed-allocation.c"]]
    for file, level in cases:
        command = [bench.binary, "check", str(file), "--level", level, "--cache", "None"]
        assert "witness" in json.loads(bench.run(command).output)["incomplete"][0], file
        seconds = median(partial(bench.run, command), 3)
        print(f"the witness of {file.name}: {seconds:.2f} s (target 2)")


def mutants(_: Bench) -> None:
    """The test holds the oracle, and takes all 30 only in a long run."""
    command = ["cargo", "test", "--locked", "--quiet", "--test", "properties", "pages::each_mutant"]
    env = {**os.environ, "LONG_TESTS": "1"}
    seconds = median(lambda: subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.DEVNULL), 1)
    print(f"30 mutants of the page manager are judged as their runs say: {seconds:.0f} s")


def loading(bench: Bench) -> None:
    head = "#include <stdlib.h>\n#include <string.h>\n/*@ assigns \\nothing; ensures \\result == {0}; */\n"
    files = [bench.write(f"unit{n}.c", (head + "int f{0}(void) {{ return {0}; }}\n").format(n)) for n in range(200)]
    client = Client(bench)
    first = median(lambda: client.call("reload_project", files=files, wait_seconds=600), 1)
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in descendants(client.process.pid)]
    peak = max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1024
    print(f"loading 200 files: {first:.2f} s, {peak:.0f} MB (target 400)")
    bench.write(files[0], (bench.work / files[0]).read_text() + "int added;\n")
    row("again after one edit", median(lambda: client.call("reload_project", wait_seconds=600), 1), first, 0.2)
    client.close()


def x509(bench: Bench, others: Path) -> None:
    names = ["utils", "common", "crl-parser", "cert-parser", "parser"]
    files = [str(others / "x509-parser" / "src" / f"x509-{name}.c") for name in names]
    theirs = bench.baseline(*files, "-wp-no-init-const", "-wp-fct", "get_length")
    row(
        "get_length",
        bench.run([bench.binary, "check", *files, "--function", "get_length"]).seconds,
        theirs.seconds,
        0.3,
    )
    limits = ["--deadline", "3600", "--memory-limit", "750"]
    whole = bench.run([bench.binary, "check", *files, "--level", "safety", *limits])
    report = json.loads(whole.output)
    goals = report["wp_goals"]
    print(f"all of it: {whole.seconds:.0f} s, {whole.megabytes:.0f} MB, {goals['valid']} of {goals['total']} goals")
    print(f"  unfinished: {len(report.get('unfinished', []))} functions (target 0)")
    print(f"  over the memory limit: {[e['function'] for e in report['incomplete'] if 'memory cap' in e['reason']]}")
    print(f"  functions: {dict(Counter(function['status'] for function in report['functions']))}")


def acsl_by_example(others: Path) -> tuple[list[tuple[Path, bool]], list[str]]:
    """Each example with whether it needs Coq, and the flags."""
    root = others / "acsl-by-example" / "StandardAlgorithms"
    includes = sorted({f"-I{header.parent}" for kind in ["h", "acsl"] for header in root.rglob(f"*.{kind}")})
    results = sorted((root / "Results").glob("*.json"))
    return [(next(root.rglob(f"{it.stem}.c")), json.loads(it.read_text())[0]["coq"] > 0) for it in results], includes


def cross_check(bench: Bench, others: Path) -> None:
    files, includes = acsl_by_example(others)
    checked, unchecked, runs = 0.0, 0.0, 0
    for file in [file for file, needs_coq in files if not needs_coq]:
        command = [bench.binary, "check", str(file), *includes, "--cache", "None"]
        timed = bench.run(command)
        assert "PROPERTY_INCONSISTENT" not in timed.output, file
        runs += json.loads(timed.output).get("cross_check", {}).get("runs", 0)
        checked, unchecked = checked + timed.seconds, unchecked + bench.run([*command, "--no-cross-check"]).seconds
    row(f"cold, with {runs} runs against without", checked, unchecked, 1.15)


def examples(bench: Bench, others: Path) -> None:
    results, includes = acsl_by_example(others)
    closed, ours, theirs = 0, 0.0, 0.0
    for result, needs_coq in results:
        file = str(result)
        if not needs_coq:
            theirs += bench.baseline(file, f"-cpp-extra-args={' '.join(includes)}").seconds
        timed = bench.run([bench.binary, "check", file, *includes, "--no-explain", "--deadline", "100"])
        report = json.loads(timed.output)
        goals = report["wp_goals"]
        is_closed = bool(goals) and goals["valid"] == goals["total"] > 0 and not report.get("unfinished")
        closed, ours = closed + is_closed, ours + (0 if needs_coq else timed.seconds)
        if not is_closed:
            print(f"  open: {result.stem}", flush=True)
    print(f"{closed} of {len(results)} examples have no open goal (target 75)")
    row("cold, those that need no Coq", ours, theirs, 0.25)


def loop(bench: Bench) -> None:
    file = bench.write("search.c", (CORPUS / "ok-linear-search.c").read_text())
    client = Client(bench)
    client.call("reload_project", files=[file])
    bare = median(lambda: bench.run(["frama-c", file]), 5)
    row(
        "create_sandbox against a bare start",
        median(lambda: client.call("create_sandbox", function="first_index"), 5),
        bare,
        1.2,
    )
    name, bounds = "s1:first_index", iter(range(1, 100))
    theirs = bench.baseline(file).seconds
    client.call("run_wp", functions=[name])

    def inject(dry_run: bool) -> None:
        clause = {"kind": "loop", "invariants": [f"i - {next(bounds)} < n"]}
        assert (
            client.call("inject_all_annotations", function=name, annotations=[clause], dry_run=dry_run)["status"]
            == "success"
        )

    def inject_and_prove() -> None:
        inject(dry_run=False)
        assert not client.call("run_wp", functions=[name])["goals"]

    row("inject and prove, warm sandbox", median(inject_and_prove, 3), theirs, 1)
    reads: dict[str, Callable[[], object]] = {
        "context": lambda: client.call("context", want=["contract_context"], function="first_index"),
        "context, with injected annotations": lambda: client.call("context", want=["contract_context"], function=name),
        "list": lambda: client.call("list", kind="functions"),
        "dry run": lambda: inject(dry_run=True),
    }
    for what, read in reads.items():
        print(f"{what}: {1000 * median(read, 41):.1f} ms (target 10)")
    client.close()


def descendants(pid: int) -> list[int]:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *(found for child in children for found in descendants(int(child)))]


def rest(bench: Bench) -> None:
    clients = [Client(bench) for _ in range(11)]
    print(f"start to first reply: {1000 * statistics.median(each.first_reply for each in clients):.1f} ms (target 10)")
    client = clients[0]
    client.call("check", files=[bench.write("max.c", (CORPUS / "ok-max.c").read_text())])
    for _ in range(32):
        client.call("create_sandbox", function="larger")
    time.sleep(1)
    processes = descendants(client.process.pid)

    def nanoseconds() -> int:
        return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in processes)

    before = nanoseconds()
    time.sleep(3)
    print(
        f"processor time of {len(processes)} idle processes in 3 s: {(nanoseconds() - before) / 1e6:.1f} ms (target 0)"
    )
    resident = int(Path(f"/proc/{client.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    print(f"the Rust process at rest: {resident / 2**20:.1f} MB (target 10)")
    for each in clients:
        each.close()


def stalls(bench: Bench) -> None:
    def show(what: str, seconds: float) -> None:
        print(f"slowest ping {what}: {1000 * seconds:.1f} ms (target 100)", flush=True)

    client = Client(bench)
    client.call("check", files=[bench.write("max.c", (CORPUS / "ok-max.c").read_text())])
    hold: list[str | Path] = ["flock", bench.work / ".frama-c-mcp", "sh", "-c", "echo held; sleep 3"]
    with subprocess.Popen(hold, stdout=subprocess.PIPE) as holder:
        assert holder.stdout and holder.stdout.readline()
        show("while the state is locked", client.slowest_ping("store_function_conclusion", function="larger"))
    shard = bench.work / "cache" / "proofs" / "old"
    shard.mkdir(parents=True)
    for index in range(100_000):
        (shard / str(index)).touch()
        os.utime(shard / str(index), (0, 0))
    show("in a sweep of 100,000 cache entries", client.slowest_ping("check", cache="Cleanup"))
    line = "#define REGISTER_{0:07}_MASK 0x{0:08x}u /* " + "The bits that this register keeps. " * 5 + "*/\n"
    bench.write("big.h", "".join(line.format(index) for index in range(50_000_000 // len(line))) + "int one(void);\n")
    file = bench.write("big.c", '#include "big.h"\nint one(void) { return 1; }\n')
    show("while a 50 MB header loads", client.slowest_ping("reload_project", files=[file]))
    client.call("inject_all_annotations", function="one", annotations=[{"kind": "assigns", "acsl": "\\nothing"}])
    show("while it is patched", client.slowest_ping("patch_source", write=True))
    (bench.work / "big.h").touch()
    show("after it is touched", client.slowest_ping("list", kind="functions"))
    client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(ROOT / "target" / "release" / "frama-c-mcp"))
    parser.add_argument("--sizes", default="10,100")
    parser.add_argument("--no-scale-baseline", action="store_true", help="skip the slowest part")
    parser.add_argument("--no-baseline", action="store_true", help="time only our side, to compare two binaries")
    parser.add_argument("--others", type=Path, default=Path(), help="where third-party code is checked out")
    parser.add_argument(
        "parts",
        nargs="*",
        default=[
            "corpus",
            "scale",
            "length",
            "loading",
            "explaining",
            "witnesses",
            "mutants",
            "loop",
            "rest",
            "stalls",
        ],
    )
    args = parser.parse_args()
    if not Path(args.binary).is_file():
        parser.error(f"{args.binary} is missing: run `cargo build --release`, or name one with --binary")
    sizes = [int(size) for size in args.sizes.split(",")]
    parts: dict[str, Callable[[Bench], None]] = {
        "corpus": corpus,
        "scale": lambda bench: scale(bench, sizes, not args.no_scale_baseline),
        "length": length,
        "loading": loading,
        "mutants": mutants,
        "explaining": explaining,
        "x509": lambda bench: x509(bench, args.others.resolve()),
        "examples": lambda bench: examples(bench, args.others.resolve()),
        "cross-check": lambda bench: cross_check(bench, args.others.resolve()),
        "witnesses": witnesses,
        "loop": loop,
        "rest": rest,
        "stalls": stalls,
    }
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(str(Path(args.binary).resolve()), Path(work), not args.no_baseline)
        for part in args.parts:
            parts[part](bench)


if __name__ == "__main__":
    main()
