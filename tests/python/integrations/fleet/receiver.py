"""An OTLP/HTTP receiver on loopback, which decodes with the official protocol package."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)


def plain(value):
    kind = value.WhichOneof("value")
    if kind == "array_value":
        return [plain(item) for item in value.array_value.values]
    return getattr(value, kind)


def attributes(message):
    return {pair.key: plain(pair.value) for pair in message.attributes}


class Receiver:
    """`status` maps a request's spans to the answer. None waits for `close`."""

    def __init__(self):
        self.status = lambda spans: 200
        self.rejects = 0
        self.requests = []
        self.spans = []
        self.waiting = 0
        self._closing = threading.Event()
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = answer(self, self.rfile.read(int(self.headers["Content-Length"])))
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1/traces"
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()

    def _answer(self, handler, body):
        assert (handler.path, handler.headers["Content-Type"]) == (
            "/v1/traces",
            "application/x-protobuf",
        )
        request = ExportTraceServiceRequest.FromString(body)
        # A wrong field number or type would be kept as an unknown field.
        size = request.ByteSize()
        request.DiscardUnknownFields()
        assert request.ByteSize() == size
        self.requests.append((handler.headers, request))
        spans = request.resource_spans[0].scope_spans[0].spans
        status = self.status(spans)
        if status is None:
            self.waiting += 1
            self._closing.wait()
        if status != 200:
            return status or 503, b""
        self.spans.extend(spans[self.rejects :])
        response = ExportTraceServiceResponse()
        if self.rejects:
            response.partial_success.rejected_spans = self.rejects
            response.partial_success.error_message = "too old"
        return status, response.SerializeToString()

    def named(self, name):
        return [span for span in self.spans if span.name == name]

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
