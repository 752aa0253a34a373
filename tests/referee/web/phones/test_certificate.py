"""The certificate is one that phones accept, and stays the same for as long as it can."""

import os
import stat
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from referee.storage.user_data import UserData
from referee.web.phones.certificate import new_certificate, tls_context

HOME, NOW = "192.168.1.20", datetime.now(UTC)


def kept(address=HOME):
    tls_context(user_data := UserData(print), address, pytest.fail)
    return user_data.certificate_file.read_bytes()


def test_it_names_the_address_serves_only_and_is_no_authority():
    certificate = x509.load_pem_x509_certificate(kept())
    part = {type(each.value): each.value for each in certificate.extensions}
    assert [str(name.value) for name in part[x509.SubjectAlternativeName]] == [HOME]
    assert list(part[x509.ExtendedKeyUsage]) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not part[x509.BasicConstraints].ca
    begins, ends = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    assert begins < NOW - timedelta(days=1)
    assert ends - begins < timedelta(days=398)


def test_it_is_private_and_reused_until_the_address_changes():
    assert kept() == kept() != kept("10.0.0.5")
    mode = stat.S_IMODE(UserData(print).certificate_file.stat().st_mode)
    assert mode == 0o600 or os.name == "nt"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda pem: b"",
        lambda pem: pem[:-100],
        lambda pem: bytes(range(256)),
        lambda pem: pem.split(b"-----BEGIN PRIVATE")[0] + new_certificate(HOME, NOW),
        lambda pem: new_certificate(HOME, NOW - timedelta(days=392)),
        lambda pem: new_certificate(HOME, NOW + timedelta(days=30)),
    ],
    ids=["empty", "cut off", "noise", "another's key", "running out", "from a wrong clock"],
)
def test_one_that_will_not_do_is_made_anew(spoil):
    UserData(print).certificate_file.write_bytes(spoilt := spoil(kept()))
    assert spoilt != kept() == kept()


def test_one_that_cannot_be_kept_still_serves(tmp_path):
    user_data, warnings = UserData(print), []
    user_data.certificate_file.mkdir(parents=True)
    tls_context(user_data, HOME, warnings.append)
    assert ["cannot be written" in each for each in warnings] == [True]
