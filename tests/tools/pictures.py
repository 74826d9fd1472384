"""Photographing SimCord's page, and laying the pictures out."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from tests.tools.browser import open_page

GAP, BACKGROUND = 16, "#313338"


async def of_messages(env, channel, viewer, width, scale=1):
    """One picture for each message that this viewer sees there."""
    preview = env.preview(channel, viewers=[viewer], layout="channel")
    async with preview, open_page(width, 2400, scale) as page:
        await page.goto(preview.url)
        messages = page.locator("#channel-message-list article")
        await messages.first.wait_for()
        await page.wait_for_timeout(1000)
        return [Image.open(BytesIO(await each.screenshot())) for each in await messages.all()]


def side_by_side(columns, titles=()):
    top = 72 if titles else 0
    width = max(picture.width for column in columns for picture in column) + GAP
    height = max(sum(picture.height for picture in column) for column in columns)
    sheet = Image.new("RGB", (width * len(columns), top + height + GAP), BACKGROUND)
    for index, column in enumerate(columns):
        y = top
        for picture in column:
            sheet.paste(picture, (index * width, y))
            y += picture.height
    for index, title in enumerate(titles):
        ImageDraw.Draw(sheet).text(
            (index * width + GAP, GAP), title, "white", ImageFont.load_default(36)
        )
    return sheet
