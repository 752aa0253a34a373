"""This module downloads a file of known size and checksum, resuming an earlier try."""

import errno
import os
import ssl
import sys
from http import HTTPStatus
from http.client import HTTPException, HTTPMessage
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import certifi
from tqdm import tqdm

from models import files
from models.model import ModelFile
from models.progress import note_received

# pip waits as long for a silent server. HF_HUB_DOWNLOAD_TIMEOUT overrides it.
SILENCE_TIMEOUT_SECONDS = 15.0
# Chunks are so small that a cut loses little, and that the bar moves on a slow line.
CHUNK_BYTES = 64 * 1024
# This ends a download from a server that keeps cutting it; the next run carries on.
MAX_CONNECTIONS = 20
# A file keeps every redrawing of the progress bar.
REDRAW_SECONDS, LOGGED_REDRAW_SECONDS = 0.1, 10.0
# OpenSSL reads SSL_CERT_FILE and SSL_CERT_DIR by itself.
CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT")

CONNECTION_ADVICE = (
    "Connect to the internet (behind a proxy, set HTTPS_PROXY) and run the command again"
)
SOURCE_ADVICE = "Try again later, or from another network or mirror"
LOGIN_ADVICE = "If this network wants a login, do that in a browser, and run the command again"
CERTIFICATE_ADVICE = (
    "Check this computer's date. If a proxy or a virus scanner inspects its traffic, "
    "set REQUESTS_CA_BUNDLE to that program's certificate"
)
_MIRROR_ADVICE = "Correct HF_ENDPOINT or REFEREE_VOSK_SITE, whichever names it"
_NO_ROUTE = (errno.ENETDOWN, errno.ENETUNREACH, errno.EHOSTUNREACH)
_NETWORK_ERRORS = (URLError, HTTPException, ConnectionError, TimeoutError, ssl.SSLError)


class DownloadError(Exception):
    """A file could not be had. The message says why, and what to do."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause}. {advice}")


def download(url: str, file: ModelFile, target: Path, timeout_s: float | None = None) -> None:
    """Make `target` a checked copy of `file`. Until then it is left as it was.

    `timeout_s` is the seconds to wait for a silent server.
    """
    timeout_s = timeout_s or _timeout_seconds()
    partial = files.writable(_partial_name(target))
    resumed = _size_of(partial) > 0
    _complete(url, file, partial, timeout_s)
    if resumed and not file.matches(partial):
        # The fault may lie in the bytes that an earlier run left.
        files.remove(partial.name)
        _complete(url, file, partial, timeout_s)
    keep_if_intact(partial, file, target)


def keep_if_intact(draft: Path, file: ModelFile, target: Path) -> None:
    """Move `draft` to `target` in one step. Right or wrong, no part of `file` is left over."""
    if is_intact := file.matches(draft):
        files.keep(draft, target)
    files.remove(_partial_name(target))
    if not is_intact:
        raise DownloadError(f"{file.name} arrived with the wrong checksum", SOURCE_ADVICE)


def _partial_name(target: Path) -> str:
    """Two models may have files of one name, so the folder tells their drafts apart."""
    return f"{target.parent.name}-{target.name}.part"


def _complete(url: str, file: ModelFile, partial: Path, timeout_s: float) -> None:
    """Reconnect for as long as each connection brings more of the file."""
    host = urlsplit(url).hostname or url
    for _ in range(MAX_CONNECTIONS):
        had = _size_of(partial)
        if had >= file.size:
            return
        try:
            _receive(url, file, partial, timeout_s)
        except HTTPError as error:
            error.close()
            cause = f"{host} answered {error.code} {error.reason} for {file.name}"
            raise DownloadError(cause, SOURCE_ADVICE) from error
        except (OSError, HTTPException) as error:
            if not isinstance(error, _NETWORK_ERRORS) and error.errno not in _NO_ROUTE:
                raise  # The fault is the disk's.
            if _size_of(partial) <= had:
                reason = error.reason if isinstance(error, URLError) else error
                if isinstance(reason, ssl.SSLCertVerificationError):
                    cause = f"the certificate of {host} is not trusted ({reason.verify_message})"
                    raise DownloadError(cause, CERTIFICATE_ADVICE) from error
                raise DownloadError(f"cannot reach {host} ({reason})", CONNECTION_ADVICE) from error
        except ValueError as error:
            raise DownloadError(f"{url} is not a web address", _MIRROR_ADVICE) from error
        if _size_of(partial) <= had:
            break
    if _size_of(partial) < file.size:
        cause = f"{host} stopped after {_size_of(partial)} of the {file.size} bytes of {file.name}"
        raise DownloadError(cause, "Run the command again to carry on from there")


def _receive(url: str, file: ModelFile, partial: Path, timeout_s: float) -> None:
    """Add to `partial` whatever one connection brings."""
    had = _size_of(partial)
    request = Request(url, headers={"User-Agent": "table-referee"})
    if had:
        request.add_header("Range", f"bytes={had}-")
    with urlopen(request, timeout=timeout_s, context=_tls_context()) as response:
        if response.status != HTTPStatus.PARTIAL_CONTENT:
            had = 0
        if not had and _is_another_file(response.headers, file.size):
            cause = f"{urlsplit(url).hostname} sent something other than {file.name}"
            raise DownloadError(cause, LOGIN_ADVICE)
        with (
            files.open_draft(partial.name, keeps_content=had > 0) as stream,
            tqdm(
                desc=f"Fetching {file.name}",
                total=file.size,
                initial=had,
                unit="B",
                unit_scale=True,
                file=sys.stderr,
                mininterval=REDRAW_SECONDS if sys.stderr.isatty() else LOGGED_REDRAW_SECONDS,
            ) as bar,
        ):
            while chunk := response.read(min(CHUNK_BYTES, file.size - stream.tell())):
                stream.write(chunk)
                bar.update(len(chunk))
                note_received(file.name, stream.tell())


def _is_another_file(headers: HTTPMessage, size: int) -> bool:
    """Returns whether the answer is, say, a café's login page, which must not replace a draft."""
    if (stated := headers.get("Content-Length", "")).isdecimal():
        return int(stated) != size
    return headers.get_content_type() == "text/html"


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _timeout_seconds() -> float:
    setting = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return float(setting) if setting.isdecimal() else SILENCE_TIMEOUT_SECONDS


def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Python from python.org on macOS starts with no certificates of its own.
    context.load_verify_locations(certifi.where())
    for variable in CERTIFICATE_VARIABLES:
        bundle = Path(os.environ.get(variable, ""))
        if bundle.is_file():
            try:
                context.load_verify_locations(bundle)
            except OSError as error:
                cause = f"no certificate can be read from {bundle}"
                raise DownloadError(cause, f"Correct {variable}, which names it") from error
    return context
