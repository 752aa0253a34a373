"""A web server on this computer stands in for a model hub, or for a network that is down."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, wanted = self.server, self.headers.get("Range")
        server.requests.append((self.path, wanted))
        if server.hangs_up:
            return
        if server.content is None:
            self.send_error(404)
            return
        start = int(wanted.strip("bytes=-")) if wanted and server.resumes else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        self.wfile.write(server.content[start : server.stops_at][: server.bytes_a_request])

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def local_server(content=None):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.content, server.requests = content, []
        server.resumes, server.hangs_up = True, False
        server.stops_at = server.bytes_a_request = None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
