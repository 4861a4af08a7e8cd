"""reached.py LIBRARY FUNCTION...: disassembles all that these reach by direct calls and jumps."""
import re
import subprocess
import sys

listing = subprocess.check_output(["objdump", "-d", sys.argv[1]], text=True)
functions = re.findall(r"^0*([0-9a-f]+) <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
code = {address: text for address, _, text in functions}
addresses = {name: address for address, name, _ in functions}
pending = [addresses[name] for name in sys.argv[2:]]
while pending:
    text = code.pop(pending.pop(), "")
    print(text, end="")
    for target, offset in re.findall(r"\s(?:call|j\w+) +(\w+) <[^>+]*(\+\w+)?>", text):
        pending.append(f"{int(target, 16) - int(offset or '0', 16):x}")
