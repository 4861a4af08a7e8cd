"""links.py CHECKOUT: checks the links of the README and the manual."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
pages = [root / "README.md", *root.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


broken = []
for page in pages:
    for link in re.findall(r"\]\(([^):]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {link}")
index = pages[0].read_text()
broken += [f"README.md lacks {page.name}" for page in pages[1:] if f"docs/{page.name}" not in index]
sys.exit("\n".join(broken) or 0)
