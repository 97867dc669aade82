"""Small PDFs, pictures and lessons for tests."""

from io import BytesIO

from PIL import Image

from engine.scenes.lesson import Lesson, Page
from engine.scenes.scene import open_example

WORDS = [
    "apples and pears",
    "boats on rivers",
    "cats under tables",
    "drums in bands",
    "eels at sea",
]


def pdf_of(texts, trailer="", page_extra=""):
    """A page for each text, 400 × 300, with a red square at its top left."""
    count = len(texts)
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(count))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {count} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for n, text in enumerate(texts):
        drawing = f"1 0 0 rg 0 250 50 50 re f 0 g BT /F 20 Tf 60 150 Td ({text}) Tj ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 300] /Contents {5 + 2 * n} 0 R"
            f" /Resources << /Font << /F 3 0 R >> >> {page_extra} >>",
            f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
        ]
    body, places = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{places}"
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + end).encode()


def locked_pdf():
    key = "<" + "ab" * 32 + ">"
    return pdf_of(
        WORDS, f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >>"
    )


def picture_of(colour="#00ff00", size=(40, 30), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(content := BytesIO(), kind, **options)
    return content.getvalue()


def small_lesson():
    """A cover, a page of two points, a scene with a run, and a quiz."""
    return Lesson(
        "Small",
        (
            Page(title="Cover", text="A short line", notes="Welcome them."),
            Page(title="Points", text="Some $x^2$:\n\n- first\n- second", stepwise=True),
            Page(
                open_example("competitive"),
                "Units",
                "Where will the $3$ units go?",
                play_to=30,
                answer="The distortion is {distortion}.",
                choices=("left", "right"),
                notes="A secret note.",
            ),
            Page(
                title="Quiz", question="Which?", choices=("this", "that"), answer="A secret answer."
            ),
        ),
    )
