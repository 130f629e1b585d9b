"""Web Push's cryptography: encrypting for one subscriber (RFC 8291), and signing (RFC 8292)."""

import base64
import hashlib
import json
import os
import re
import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

_CURVE = ec.SECP256R1()
_RECORD_SIZE = 4096
_LAST_RECORD = b"\x02"
_RENEWAL_SECONDS = 6 * 3600
"""A token lasts for two of these, of the four that are allowed, so that a clock may be wrong."""
# Apple refuses a sender whose address is not on the internet. Then this one stands in.
_PUBLIC = re.compile(
    r"https://([a-z0-9-]+\.)+(?!(local|localhost|internal|lan|arpa)\b)[a-z][a-z0-9-]+"
)
_NO_CONTACT = "https://example.com"


class ServerKey:
    """Derived from a secret, so it is stored nowhere and is the same on each of several servers."""

    def __init__(self, secret: str) -> None:
        # 31 bytes are always below the curve's order.
        number = int.from_bytes(hashlib.sha256(secret.encode()).digest()[:31])
        self._private = ec.derive_private_key(number, _CURVE)
        self.public = _encoded(_point(self._private))

    def authorization(self, endpoint: str, origin: str) -> str:
        """The same for hours, in any process: Apple asks for at most one new token an hour."""
        claims = {
            "aud": f"https://{urlsplit(endpoint).netloc}",
            "exp": (int(time.time()) // _RENEWAL_SECONDS + 2) * _RENEWAL_SECONDS,
            "sub": origin if _PUBLIC.fullmatch(re.sub(r":\d+$", "", origin)) else _NO_CONTACT,
        }
        parts = {"typ": "JWT", "alg": "ES256"}, claims
        signed = ".".join(_encoded(json.dumps(part).encode()) for part in parts)
        algorithm = ec.ECDSA(SHA256(), deterministic_signing=True)
        r, s = decode_dss_signature(self._private.sign(signed.encode(), algorithm))
        return f"vapid t={signed}.{_encoded(r.to_bytes(32) + s.to_bytes(32))}, k={self.public}"


def encrypted(content: bytes, p256dh: str, auth: str) -> bytes:
    """One `aes128gcm` record with its header. Raises `ValueError` for a key that is none."""
    private, salt = ec.generate_private_key(_CURVE), os.urandom(16)
    ours, theirs = _point(private), _decoded(p256dh)
    subscriber = ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, theirs)
    shared = private.exchange(ec.ECDH(), subscriber)
    material = HKDF(SHA256(), 32, _decoded(auth), b"WebPush: info\0" + theirs + ours).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    header = salt + _RECORD_SIZE.to_bytes(4) + len(ours).to_bytes(1) + ours
    return header + AESGCM(key).encrypt(nonce, content + _LAST_RECORD, None)


def _point(private: ec.EllipticCurvePrivateKey) -> bytes:
    return private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(f"{text}==")
