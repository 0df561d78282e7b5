"""Makes daphne refuse an oversized body as it arrives, where by default it would store all of it first."""

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils.http import http_date

from config.plumbing.edge import body_limit_message, too_large

# How much of a refused body is read and thrown away, so that its sender gets to read the answer.
MOST_DISCARDED = 32 * 1024 * 1024


class LimitedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if length and length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > MOST_DISCARDED:
            self.channel.loseConnection()
        elif self.received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        elif not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        if not self.refused:
            self.refused, body = True, too_large(body_limit_message())
            head = f"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            self.channel.transport.write(f"{head}\r\nDate: {http_date()}\r\nConnection: close\r\n\r\n".encode() + body)
