"""Where this copy of nfogen was installed from, so that a project's workflow can install the same one."""

import json
from importlib import metadata
from urllib.parse import quote, urlsplit

_PUBLIC_SCHEMES = {"https": "https", "http": "http", "git": "git", "ssh": "https"}  # A workflow has no SSH key.


def install_url() -> str | None:
    """What to give to `pip install`, or None if nfogen came from a local folder or nothing was recorded.

    It has no user name or password, and no character that means something in YAML or in a shell's double quotes.
    """
    try:
        record = json.loads(metadata.distribution("nfogen").read_text("direct_url.json") or "")
        parts = urlsplit(record["url"])
        port = "" if parts.port is None or parts.scheme == "ssh" else f":{parts.port}"
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return None
    if parts.scheme not in _PUBLIC_SCHEMES or not parts.hostname or parts.query:  # A query may hold a token.
        return None
    url = f"{_PUBLIC_SCHEMES[parts.scheme]}://{quote(parts.hostname)}{port}{quote(parts.path, safe='/%+')}"
    if vcs := record.get("vcs_info"):
        url = f"{quote(vcs['vcs'])}+{url}@{quote(vcs['commit_id'])}"
    return f"{url}#subdirectory={quote(record['subdirectory'])}" if "subdirectory" in record else url
