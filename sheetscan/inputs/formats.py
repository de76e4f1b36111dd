"""Tells a file's format by its name or by its first bytes, without loading a decoder."""

import re

PICTURE_EXTENSIONS = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".gif", ".pdf"}
    | {".heic", ".heif", ".hif", ".avif", ".tif", ".tiff", ".jp2", ".j2k", ".jpx", ".psd"}
    | {".ppm", ".pgm", ".pbm", ".pnm", ".qoi", ".pcx", ".tga"}
    | {".jxl", ".jxr", ".wdp"}  # not read, but an error says so more loudly than a note
)
RAW_EXTENSIONS = frozenset(
    {".dng", ".nef", ".nrw", ".cr2", ".cr3", ".arw", ".pef", ".srw", ".raf", ".orf", ".rw2"}
)
ZIP_START = b"PK\x03\x04"

_SIGNATURES = {
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".pdf": rb"%PDF-",
    ".tif": rb"II[*+]\0|MM\0[*+]",
    ".gif": rb"GIF8[79]a",
    ".bmp": rb"BM....\0\0\0\0",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavif",
    ".heic": rb"....ftyp(hei[cxms]|hevc|mif1)",
    ".jp2": rb"\0\0\0\x0cjP  ",
    ".psd": rb"8BPS",
    ".ppm": rb"P[1-6]\s+[\d#]",
    ".qoi": rb"qoif",
}
_CONVERT = "which sheetscan cannot read. Save it as a JPEG or PDF"
_UNSUPPORTED = {
    rb"\xff\x0a|\0\0\0\x0cJXL ": f"is a JPEG XL picture, {_CONVERT}",
    rb"II\xbc": f"is a JPEG XR picture, {_CONVERT}",
    rb"v/1\x01|#\?RADIANCE": f"is an HDR picture, {_CONVERT}",
    rb"gimp xcf": f"is a GIMP file, {_CONVERT}",
    rb"AT&TFORM": f"is a DjVu document, {_CONVERT}",
    rb"%!PS|\xc5\xd0\xd3\xc6": f"is a PostScript file, {_CONVERT}",
    rb"(\xef\xbb\xbf)?\s*(?i:<!doctype html|<html)": "is a web page. Save the picture itself",
    rb"(\xef\xbb\xbf)?\s*(<\?xml.*)?<svg": f"is an SVG drawing, {_CONVERT}",
    rb"....ftyp(qt  |mp4|isom|3gp|M4V)|\x1aE\xdf\xa3|RIFF....AVI ": "is a video. Take a photo",
    ZIP_START: "is a ZIP file or an office document. Take the pictures out of it",
    rb"\xd0\xcf\x11\xe0": "is an office document. Take the pictures out of it",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b\x08": "is an archive other than ZIP. Unpack it",
}
_OWN_COMMENT = b"\xff\xfe\x00\x13made by sheetscan"
_JFIF_LENGTH = 20


def extension_for(content: bytes) -> str:
    """The usual extension of a picture that starts like this, or "" for anything else."""
    return next((e for e, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL)), "")


def unsupported(start: bytes) -> str | None:
    """For a sound file of a kind that is not read, how a sentence goes on after its name."""
    return next((s for form, s in _UNSUPPORTED.items() if re.match(form, start, re.DOTALL)), None)


def is_photo(start: bytes) -> bool:
    """In a format that phones save, whose cost is bounded by the pixels that its header states."""
    return extension_for(start) in (".jpg", ".png", ".heic", ".avif", ".webp")


def marked_as_own(jpeg: bytes) -> bytes:
    """With a comment by which a later run knows that this is no photo to score."""
    at = _JFIF_LENGTH if jpeg[2:6] == b"\xff\xe0\x00\x10" else 2
    return jpeg[:at] + _OWN_COMMENT + jpeg[at:]


def is_own(start: bytes) -> bool:
    return _OWN_COMMENT in start
