"""A PDF as a mission's Markdown.

`extraction` and `pictures` ask PDFium. The other modules are functions of words and boxes, used
in this order: `lines`, `furniture`, `ordering`, `paragraphs`, `headings`, `writing`, `unmarking`.
"""

from bot.files.converting.pdf.conversion import convert

__all__ = ["convert"]
