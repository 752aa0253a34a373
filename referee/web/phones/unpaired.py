"""Tells a visitor who is not paired to scan the code, in the browser's language."""

import base64
import hashlib
import json
import re

from aiohttp import web

_WORDS = {
    "unpaired": {
        "en": "On the referee's computer, press “Use a phone”, and scan the code that it shows.",
        "pt": "No computador do juiz, aperte “Usar um celular” e escaneie o código que aparecer.",
        "vi": "Trên máy tính của trọng tài, hãy bấm “Dùng điện thoại” rồi quét mã hiện ra.",
    },
    "too_many_phones": {
        "en": "Too many phones are paired. Withdraw one on the referee's computer, and scan again.",
        "pt": "Há celulares demais pareados. Remova um no computador do juiz e escaneie de novo.",
        "vi": "Đã ghép quá nhiều điện thoại. Hãy gỡ bớt một chiếc trên máy tính rồi quét lại.",
    },
}
_STYLE = "body{margin:30vh 1.5rem 0;background:#fbf6ec;font:1.4rem/1.4 system-ui;text-align:center}"
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def turned_away(request: web.Request, code: str = "unpaired") -> web.HTTPForbidden:
    """A page that is still open on a withdrawn phone gets the code, and has its own words."""
    words = _WORDS[code]
    if request.path.startswith("/api/"):
        refusal = json.dumps({"code": code, "message": words["en"]})
        return web.HTTPForbidden(text=refusal, content_type="application/json")
    wanted = re.findall(
        r"(?:^|,)\s*([a-z]{2})\b", request.headers.get("Accept-Language", "").lower()
    )
    language = next((each for each in wanted if each in words), "en")
    page = (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{words[language]}</title><style>{_STYLE}</style><p>{words[language]}</p></html>"
    )
    headers = {"Content-Security-Policy": _POLICY}
    return web.HTTPForbidden(text=page, content_type="text/html", headers=headers)
