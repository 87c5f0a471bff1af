"""Checks that the program named on the command line does just what the installed nfogen does, in every command."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
# Each has its exit code. They run in the starter set, with the examples beside it. `new` and `lsp` run too.
COMMANDS = {
    "compile": 0,
    "compile ../trolleybus/main.nml -l ../trolleybus/lang -o bus.grf -o bus.nfo": 0,
    "lint main.grf bus.nfo --format sarif": 0,
    "explain": 0,
    "fmt 1.nml": 0,
    "info main.grf bus.grf": 0,
    "diff 1.nml 2.nml": 1,
    "decode bus.grf -o decoded": 0,
    "preview --no-baseset": 0,
    "translations": 0,
    "release --force": 0,
}
# There are too many states to try, so `diff` needs Z3 to tell two of these apart.
FOR_THE_SOLVER = """
grf { grfid: "TEST"; name: string(STR_GRF_NAME); desc: string(STR_GRF_NAME); version: 1; min_compatible_version: 1; }
switch(FEAT_ROADVEHS, SELF, rare, build_year * 7 + age_in_days * 1001 == 12345678%d) { 1: 10; 20; }
item(FEAT_ROADVEHS, bus) { graphics { power: rare; } }
"""


def findings_of_server(program: list[str], source: Path, environment: dict[str, str]) -> bytes:
    """What `lsp` shows for a file with a mistake. It starts the program again as a worker for that."""
    command, pipe = [*program, "lsp"], subprocess.PIPE
    with subprocess.Popen(command, cwd=source.parent, env=environment, stdin=pipe, stdout=pipe) as server:

        def send(**message: object) -> None:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def receive() -> dict:
            headers = dict(line.split(b": ") for line in iter(lambda: server.stdout.readline().strip(), b""))
            return json.loads(server.stdout.read(int(headers[b"Content-Length"])))

        deadline = Timer(300, server.kill)
        deadline.daemon = True
        deadline.start()
        send(id=1, method="initialize", params={"capabilities": {}, "rootUri": source.parent.as_uri()})
        receive()
        send(method="initialized", params={})
        text = source.read_text("utf-8") + "param[0] = no_such_name;"
        document = {"uri": source.as_uri(), "languageId": "nml", "version": 1, "text": text}
        send(method="textDocument/didOpen", params={"textDocument": document})
        while "no_such_name" not in (shown := json.dumps(receive())):
            pass
        send(id=2, method="shutdown")
        while receive().get("id") != 2:
            pass
        send(method="exit")
        server.communicate()
    if server.returncode:
        sys.exit(f"{program[0]} lsp: exit code {server.returncode}")
    return shown.encode()


def results(program: list[str], folder: Path, environment: dict[str, str]) -> dict[str, bytes]:
    """What each command prints, and the bytes of each file afterwards."""
    starter, found = folder / "set", {}
    environment = environment | {"NFOGEN_CACHE_DIR": str(folder / "cache")}

    def run(line: str, code: int, cwd: Path) -> None:
        done = subprocess.run([*program, *line.split()], cwd=cwd, env=environment, input=b"", capture_output=True)
        found[line] = done.stdout + done.stderr
        if done.returncode != code:
            sys.exit(f"{program[0]} {line}: exit code {done.returncode}\n{found[line].decode()}")

    shutil.copytree(EXAMPLES, folder)
    run("new set --with stop", 0, folder)
    found.clear()  # It chose a GRF ID at random.
    source = starter / "main.nml"
    source.write_bytes(re.sub(rb'grfid: *".*"', b'grfid: "TEST"', source.read_bytes()))
    for number in (1, 2):
        (starter / f"{number}.nml").write_text(FOR_THE_SOLVER % number, "utf-8")
    for line, code in COMMANDS.items():
        run(line, code, starter)
    found["lsp"] = findings_of_server(program, source, environment)
    found |= {str(path.relative_to(folder)): path.read_bytes() for path in starter.rglob("*") if path.is_file()}
    shutil.rmtree(folder)
    return found


def main(program: str) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "дорога 1")
        wanted = results([sys.executable, "-m", "nfogen"], folder, dict(os.environ))
        found = results([program], folder, os.environ | {"PATH": ""})  # It must not find Python's own libraries.
    if different := [name for name in wanted | found if wanted.get(name) != found.get(name)]:
        sys.exit(f"The program differs in: {', '.join(different)}")
    print(f"The program gives the same {len(found)} results as the installed nfogen.")


if __name__ == "__main__":
    main(sys.argv[1])
