"""A PDF as a mission's Markdown.

`conversion` runs the steps. `extraction` and `pictures` ask PDFium, and the rest are functions of
words and boxes: `lines`, `legibility`, `furniture`, `ordering`, `paragraphs` (with `measuring`,
`cues` and `resuming`), `headings`, `writing` (with `hyphens`), and last `unmarking`.
"""

from bot.files.converting.pdf.conversion import convert

__all__ = ["convert"]
