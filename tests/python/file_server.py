"""A stand-in for DfT's site, on loopback, which can be told to fail."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.requested_names.append(name)
        faults = self.server.faults.get(name)
        fault = faults.pop(0) if faults else None
        body = self.server.files.get(name)
        if body is None or isinstance(fault, int):
            return self.send_error(fault or 404)
        self.server.on_request(name)
        self.send_response(200)
        if not (fault or "").endswith("without_length"):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        last_line = body.rindex(b"\n", 0, -1) + 1
        ends = {
            "cut": last_line,
            "cut_at_line_without_length": last_line,
            "cut_in_field_without_length": -2,
            "cut_without_length": -12,
        }
        self.wfile.write(body[: ends.get(fault)])

    def log_message(self, *args):
        pass


@contextmanager
def serve_files(files):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.requested_names = files, {}, []
    server.on_request = lambda name: None
    server.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
