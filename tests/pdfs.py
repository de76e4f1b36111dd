"""Small PDFs that are written object by object, for what no library would write."""

import zlib

from conftest import SAMPLES
from PIL import Image


def stream(content, keys="", deflate=False):
    content = content.encode() if isinstance(content, str) else content
    if deflate:
        content, keys = zlib.compress(content), keys + "/Filter/FlateDecode"
    return f"<<{keys}/Length {len(content)}>>\nstream\n".encode() + content + b"\nendstream"


class Pdf:
    def __init__(self):
        self.objects, self.pages, self.catalog = [b"", b""], [], ""

    def add(self, body):
        self.objects.append(body.encode() if isinstance(body, str) else body)
        return f"{len(self.objects)} 0 R"

    def page(self, content, keys="", size=(100, 100)):
        content = self.add(content if isinstance(content, bytes) else stream(content))
        box = f"/MediaBox[0 0 {size[0]} {size[1]}]"
        self.pages.append(self.add(f"<</Type/Page/Parent 2 0 R{box}/Contents {content}{keys}>>"))
        return self

    def picture(self, data, pixels, keys="/Filter/DCTDecode", deflate=False):
        return self.add(
            stream(
                data,
                f"/Subtype/Image/Width {pixels[0]}/Height {pixels[1]}"
                f"/ColorSpace/DeviceRGB/BitsPerComponent 8{keys}",
                deflate,
            )
        )

    def scanned_page(self, *layers, size=(100, 100)):
        names = "".join(f"/I{n} {layer}" for n, layer in enumerate(layers))
        drawn = " ".join(f"/I{n} Do" for n in range(len(layers)))
        content = f"{size[0]} 0 0 {size[1]} 0 0 cm {drawn}"
        return self.page(content, f"/Resources<</XObject<<{names}>>>>", size)

    def __bytes__(self):
        self.objects[:2] = (
            f"<</Type/Catalog/Pages 2 0 R{self.catalog}>>".encode(),
            f"<</Type/Pages/Count {len(self.pages)}/Kids[{' '.join(self.pages)}]>>".encode(),
        )
        file, table = b"%PDF-1.7\n", "0000000000 65535 f \n"
        for number, body in enumerate(self.objects, 1):
            table += f"{len(file):010} 00000 n \n"
            file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        count = len(self.objects) + 1
        end = f"xref\n0 {count}\n{table}trailer<</Size {count}/Root 1 0 R>>\nstartxref\n{len(file)}"
        return file + end.encode() + b"\n%%EOF\n"


def costly_page(pdf, depth=7):
    """Each form draws the next one ten times."""
    form = pdf.add(stream("0 0 9 9 re f", "/Subtype/Form/BBox[0 0 99 99]"))
    for _ in range(depth):
        keys = f"/Subtype/Form/BBox[0 0 99 99]/Resources<</XObject<</X {form}>>>>"
        form = pdf.add(stream("/X Do " * 10, keys))
    return pdf.page("/X Do", f"/Resources<</XObject<</X {form}>>>>")


def document(*pages):
    """Each page is "sheet" or "costly"."""
    pdf, photo = Pdf(), SAMPLES / "finished.jpg"
    for page in pages:
        if page == "costly":
            costly_page(pdf)
        else:
            picture = pdf.picture(photo.read_bytes(), Image.open(photo).size)
            pdf.scanned_page(picture, size=(360, 270))
    return bytes(pdf)
