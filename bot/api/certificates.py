"""Something to trust, on a Python that has no certificates of its own, such as python.org's for macOS."""

import os
import ssl


def ensure_certificates() -> None:
    """Call it before aiohttp is imported, which is when that reads them."""
    system = ssl.get_default_verify_paths()
    if not (system.cafile or system.capath):
        import certifi

        os.environ.setdefault("SSL_CERT_FILE", certifi.where())
