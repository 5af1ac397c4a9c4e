"""Requests to a service, with its key and its patience in mind."""

from time import sleep
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

from titlegen.errors import TitlegenError

ATTEMPTS = 4
"""Few, since the USPTO may count each one against a file's twenty downloads a year."""
WAIT = 5
"""Seconds before another attempt, as the USPTO asks after a 429."""
_LONGEST_WAIT = 300
_TIMEOUT = 60
_KEY_HEADER = "X-API-KEY"
_PASSING = frozenset({429, 500, 502, 503, 504})


class DownloadError(TitlegenError):
    """A service can't be reached, or refuses. Exit status 1."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class _PatientRetry(Retry):
    """Never sooner than `WAIT`, which urllib3's first retry would be, and never for hours."""

    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        asked = response.headers.get("Retry-After", "") if response else ""
        wait = max(WAIT, int(asked) if asked.isdecimal() else 0)
        if wait > _LONGEST_WAIT:
            raise DownloadError(f"too many requests; try again in {wait // 60} minutes")
        sleep(wait)


class Client(requests.Session):
    """Sends `key` to the origin of `home` and nowhere else, wherever it is pointed."""

    def __init__(self, home: str, key: str | None = None) -> None:
        super().__init__()
        self.home, self._key = home, key
        retry = _PatientRetry(ATTEMPTS - 1, status_forcelist=_PASSING, raise_on_status=False)
        for scheme in "http://", "https://":
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        # Every hop of a redirect comes through here.
        request.headers.pop(_KEY_HEADER, None)
        if self._key and not self.should_strip_auth(self.home, request.url or ""):
            request.headers[_KEY_HEADER] = self._key
        return super().send(request, **options)

    def open(self, url: str, **options: Any) -> requests.Response:
        """A streamed answer that is a success, or a 416. Passing failures are waited out."""
        # Only the host is ever named: a redirect's address is signed, and as good as a key.
        host = urlsplit(url).hostname
        try:
            response = self.get(url, stream=True, timeout=_TIMEOUT, **options)
        except requests.RequestException as error:
            raise DownloadError(f"can't download from {host} ({type(error).__name__})") from None
        status = response.status_code
        if response.ok or status == 416:
            return response
        response.close()
        advice = "; too many requests, so try again later" if status == 429 else ""
        raise DownloadError(f"{host} answered with status {status}{advice}", status)
