"""What the download runs: the `inglenook` command, made fit for a double click."""

import html
import multiprocessing
import os
import runpy
import ssl
import sys
import threading
import traceback

_PAGE_SECONDS = 60
_FAILURE_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Inglenook cannot run</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 40rem; margin: 4rem auto; padding: 1rem">
<h1>Inglenook cannot run</h1><p style="white-space: pre-wrap">{cause}</p>
"""


def keep_our_libraries_to_ourselves():
    """PyInstaller puts them first for every program we start, which can break a browser."""
    if sys.platform == "linux":
        if theirs := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = theirs
        else:
            os.environ.pop("LD_LIBRARY_PATH", None)
        # So that our own workers set the path again.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    elif sys.platform == "win32":
        import ctypes

        os.add_dll_directory(sys._MEIPASS)
        ctypes.windll.kernel32.SetDllDirectoryW(None)


def find_certificates():
    """OpenSSL looks where the computer that built it kept them. Windows has a store of its own."""
    if sys.platform != "win32" and not ssl.get_default_verify_paths().cafile:
        import certifi

        os.environ["SSL_CERT_FILE"] = certifi.where()


def show_in_browser(cause):
    """From loopback, since a sandboxed browser cannot read a temporary file."""
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    from inglenook.hosting.launcher import open_browser

    shown = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            page = _FAILURE_PAGE.format(cause=html.escape(cause))
            self.wfile.write(page.encode(errors="backslashreplace"))
            shown.set()

    # Browsers open spare connections, on which they ask for nothing.
    server = ThreadingHTTPServer(("127.0.0.1", 0), Page)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    open_browser(f"http://127.0.0.1:{server.server_port}/")
    shown.wait(_PAGE_SECONDS)


def run_command():
    from inglenook.cli.main import main

    # After a double click, Windows closes the console at once and Linux never opens one.
    unseen = len(sys.argv) == 1 and (sys.platform == "win32" or not os.isatty(2))
    try:
        main()
    except SystemExit as stop:
        if unseen and stop.code == 2:
            show_in_browser(str(stop.__context__))
        raise
    except Exception:
        if unseen:
            show_in_browser(traceback.format_exc())
        raise


if __name__ == "__main__":
    keep_our_libraries_to_ourselves()
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        # For the trial, which has no other way to load the Discord bot without connecting.
        case ["-P", "-m", module]:
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case _:
            find_certificates()
            run_command()
