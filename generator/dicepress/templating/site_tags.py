"""The tags of Jekyll, Hugo and GitBook, which look like Jinja's but can never be read as such."""

import re
from collections.abc import Collection

SITE_TAG = (
    r"\{\{[<%][^{}\n]{0,500}?[>%]\}\}"
    r"|\{\{-? *(?:(?:site|page)\.[\w.]{1,99}|[\"'][^\"'\n]{0,300}[\"'](?= *\| *\w+_url|"
    r" *\| *prepend))(?: *\|[^{}\n]{0,200}?)? *-?\}\}"
    r"|\{%-? *(?:include(?:_relative)? +[\w/-]{1,200}\.(?:html|md|svg)\b"
    r"|(?:end)?(?:hint|tabs?|highlight|content-ref|embed|stepper|step|code)\b|(?:link|post_url) )"
    r"[^{}\n]{0,500}?%\}"
)
_NAME = re.compile(r"[\w.]+")


def site_tag_text(tag: str, front_matter: str, names: Collection[str]) -> str | None:
    """What stands for it; None if nothing can. It is given back if it is the template's own."""
    inside = tag[2:-2].strip("- ")
    name = found[0] if (found := _NAME.match(inside)) else ""
    argument = found[1] if (found := re.search(r"[\"']([^\"'<>]*)[\"']", inside)) else ""
    if tag.startswith("{%"):
        match name:
            case "hint":
                return f'<aside class="{argument}">'
            case "endhint":
                return "</aside>"
            case "tab":
                return f"<p><b>{argument}</b></p>"
            case "link" | "post_url":
                return inside.split()[-1]
            case "highlight" | "endhighlight":
                return "```"
            case "include" if inside.split()[1].partition(".")[0] in names:
                return tag
        return None if name in ("include", "include_relative", "embed") else ""
    if name.partition(".")[0] in names:
        return tag
    if name in ("site.baseurl", "site.url", "site.github.url"):
        return ""
    if name.startswith("page."):
        value = re.search(rf"(?m)^{re.escape(name[5:])}: *(\S.*)", front_matter)
        return value[1].strip("\"' ") if value else None
    return argument if inside.startswith(("'", '"')) else None
