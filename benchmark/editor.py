"""Times the language server as an editor sees it, and prints a Markdown table."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import click
from run import Bench, Row, program

HEADINGS = ("Set", "Lines", "Completion", "Hover", "Errors after an edit", "One warm build")
# Where questions are asked: the end of each match.
COMPLETED = (
    r"\bproperty\s*\{\s*",
    r"\bstring\(",
    r"\bbitmask\(\w\w",
    r"\bgraphics\s*\{\s*\w+\s*:\s*",
    r"\bswitch\s*\(.*,",
)
HOVERED = (r"\bproperty\s*\{\s*\w", r"\bstring\(\w", r"\bbitmask\(\w", r"\bspriteset\s*\(\s*\w")


class Client:
    """An editor with one open file. It does little work of its own, so the times are the server's."""

    def __init__(self, bench: Bench) -> None:
        path = bench.folder / bench.source
        self.text = path.read_text("utf-8-sig", "replace")
        self._document = {"uri": path.as_uri(), "version": 0}
        self._requests = 0
        pipe = subprocess.PIPE
        self._server = subprocess.Popen([program("nfogen"), "lsp"], stdin=pipe, stdout=pipe, env=bench.environment)
        self._request("initialize", {"capabilities": {}})
        self._send("textDocument/didOpen", {"textDocument": self._document | {"languageId": "nml", "text": self.text}})

    def ask(self, method: str, offset: int) -> float:
        before = self.text[:offset]
        position = {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}
        start = time.perf_counter()
        self._request(f"textDocument/{method}", {"textDocument": self._document, "position": position})
        return time.perf_counter() - start

    def write_last_line(self, text: str) -> None:
        self._document["version"] += 1
        end = self.text.count("\n")
        place = {"start": {"line": end, "character": 1 << 20}, "end": {"line": end + 9, "character": 0}}
        change = {"range": place, "text": f"\n{text}"}
        self._send("textDocument/didChange", {"textDocument": self._document, "contentChanges": [change]})

    def error_after_edit(self) -> float:
        name, start = f"unknown_{self._document['version']}", time.perf_counter()
        self.write_last_line(f"mistake = {name};")
        self._wait_for(lambda message: any(name in each["message"] for each in _diagnostics(message)))
        return time.perf_counter() - start

    def settle(self) -> None:
        """Wait until the check and the index are done."""
        self.ask("definition", 0)
        time.sleep(0.5)

    def close(self) -> None:
        self._server.communicate()

    def _request(self, method: str, params: object) -> None:
        self._requests += 1
        self._send(method, params, id=self._requests)
        if error := self._wait_for(lambda message: message.get("id") == self._requests).get("error"):
            raise click.ClickException(f"{method} failed: {error}")

    def _send(self, method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _wait_for(self, is_wanted: Callable[[Any], bool]) -> Any:
        while header := b"".join(iter(lambda: self._server.stdout.readline().strip(), b"")):
            if is_wanted(message := json.loads(self._server.stdout.read(int(re.search(rb"\d+", header)[0])))):
                return message
        raise click.ClickException("the server has ended")


def _diagnostics(message: Any) -> list[Any]:
    return message["params"]["diagnostics"] if message.get("method") == "textDocument/publishDiagnostics" else []


def places(text: str, patterns: Sequence[str], count: int) -> list[int]:
    """For each pattern, some of its matches from the last one back. The end of a file is the slowest place."""
    found = ([match.end() for match in re.finditer(pattern, text)][::-1] for pattern in patterns)
    return [offset for offsets in found for offset in offsets[:: max(len(offsets) // count, 1)][:count]]


def times_while_typing(client: Client, method: str, offsets: Sequence[int]) -> str:
    """Each question comes while the check of an edit is running."""
    times = []
    for offset in offsets:
        client.write_last_line(f"// {offset}")
        time.sleep(0.1)
        times.append(client.ask(method, offset))
    return f"{median(times):.3f} s, {max(times):.3f} s"


def editor_row(bench: Bench) -> Row:
    bench.compile()
    warm = bench.compile(before=bench.add_line)
    client = Client(bench)
    time.sleep(20 * warm.seconds)  # Opening a file lints it, which is timed elsewhere.
    client.settle()
    completion = times_while_typing(client, "completion", places(client.text, COMPLETED, bench.repeats))
    hover = times_while_typing(client, "hover", places(client.text, HOVERED, bench.repeats))
    errors = []
    for _ in range(bench.repeats):
        client.settle()
        errors.append(client.error_after_edit())
    client.close()
    lines = client.text.count("\n")
    return bench.name, f"{lines:,}", completion, hover, f"{min(errors):.2f} s", f"{warm.seconds:.2f} s"


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--repeats", default=5, show_default=True, help="How often each thing is timed.")
def main(sets: tuple[str, ...], repeats: int) -> None:
    """Measure SETS: a generated set's name, or the path of an .nml file. The default is `vehicles`."""
    click.echo(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name in sets or ["vehicles"]:
        with tempfile.TemporaryDirectory() as scratch:
            click.echo(f"| {' | '.join(editor_row(Bench(name, Path(scratch), repeats)))} |")


if __name__ == "__main__":
    main()
