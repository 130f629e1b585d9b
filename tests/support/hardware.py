import os
import platform
import re
from pathlib import Path


def hardware():
    """A benchmark's first line."""
    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    processor = named[1] if named else platform.machine()
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {system}, load {os.getloadavg()[0]:.1f}"
