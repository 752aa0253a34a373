"""Makes the certificate that encrypts the link to the phones, and keeps it.

A phone's browser remembers that its user accepted this very certificate, so it is reused.
"""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from referee.errors import Warn
from referee.storage import disk
from referee.storage.user_data import UserData

_LIFE = timedelta(days=397)  # Apple's and Google's browsers allow 398.
_CLOCKS_DIFFER = timedelta(days=2)
_RENEWED_BEFORE = timedelta(days=7)  # It must not run out during an evening.


def tls_context(user_data: UserData, address: str, warn: Warn) -> ssl.SSLContext:
    """Raises OSError."""
    path = user_data.certificate_file
    with suppress(OSError, ValueError, TypeError, UnsupportedAlgorithm, x509.ExtensionNotFound):
        if _is_fit(kept := path.read_bytes(), address):
            return _loaded(kept, user_data)
    made = new_certificate(address, datetime.now(UTC))
    try:
        disk.write(user_data.folder, path, made)
    except OSError as error:
        warn(f"{path} cannot be written ({disk.cause(error)}). Phones will warn at each start.")
    return _loaded(made, user_data)


def new_certificate(address: str, now: datetime) -> bytes:
    """Returns it with its key, as PEM. It can vouch for no other certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Table referee at {address}")])
    begins = now - _CLOCKS_DIFFER
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(begins)
        .not_valid_after(begins + _LIFE)
        .add_extension(_naming(address), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private


def _naming(address: str) -> x509.SubjectAlternativeName:
    return x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))])


def _is_fit(pem: bytes, address: str) -> bool:
    certificate, now = x509.load_pem_x509_certificate(pem), datetime.now(UTC)
    key = serialization.load_pem_private_key(pem, password=None)
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return (
        names == _naming(address)
        and key.public_key() == certificate.public_key()
        and certificate.not_valid_before_utc < now
        and certificate.not_valid_after_utc > now + _RENEWED_BEFORE
    )


def _loaded(pem: bytes, user_data: UserData) -> ssl.SSLContext:
    """OpenSSL reads only files, and the kept one may be unwritable or another referee's by now."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with user_data.scratch() as folder:
        disk.write(folder, copy := folder / "certificate.pem", pem)
        context.load_cert_chain(copy)
    return context
