import re
from pathlib import Path

import pytest

from nfogen.diagnostics import InputError
from nfogen.files.reader import Reader
from nfogen.syntax.preprocess import preprocess

COMMENT_OR_WORD = re.compile(r'//.*|/\*[\s\S]*?\*/|("(?:[^"\\]|\\.)*"|\w+|<<|>>|&&|\|\||[<>=!]=|\S)')


class Project:
    """Files in the current folder, and what the preprocessor makes of `main.pnml` among them."""

    def write(self, files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, text, defines=None, folders=()):
        return preprocess("main.pnml", text, Reader(), defines or {}, folders)

    def words(self, text):
        return [word for word in COMMENT_OR_WORD.findall(text) if word]

    def expand(self, text, **options):
        return " ".join(self.words(self.run(text, **options).source.text))

    def error(self, text, **options):
        with pytest.raises(InputError) as caught:
            self.run(text, **options)
        return caught.value.diagnostics[-1]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project()
