import subprocess
import sys


def inglenook(*arguments, **options):
    """Run the real command in a process of its own."""
    command = [sys.executable, "-m", "inglenook", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
