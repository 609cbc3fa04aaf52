"""Follows the tutorial as its reader does: saves each file that it shows, and runs each command."""

import re
import shlex

from support.builds import ROOT

_BLOCK = re.compile(r"^([^\n]*)\n\n```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def commands(folder):
    """Yields each command's arguments, once the files before it are saved in the folder."""
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    found = _BLOCK.findall(text.replace("```\n\n```", "```\n\nThen:\n\n```"))
    assert 2 * len(found) == text.count("```")
    for lead, language, block in found:
        if language == "sh":
            yield from (shlex.split(line)[1:] for line in block.splitlines())
            continue
        file = folder / re.search(r"`([^`]+)`:$", lead)[1]
        file.parent.mkdir(parents=True, exist_ok=True)
        before = file.read_text(encoding="utf-8") + "\n" if "to the end of" in lead else ""
        file.write_text(before + block, encoding="utf-8")
