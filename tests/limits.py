"""Discord's limits on messages, forms and commands, written apart from the code that keeps them."""

import re
from collections import Counter

MOST_FILES, LARGEST_REQUEST = 10, 25 * 2**20
_IN_A_CONTAINER = {1, 9, 10, 12, 13, 14}
_IN_A_LABEL = {3, 4, 5, 6, 7, 8, 19, 21, 22, 23}
_ATTACHED = re.compile(r"attachment://[A-Za-z0-9_.-]+")
_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif")


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["component"]] if "component" in component else [])


def _between(low, value, high, what):
    return [] if low <= len(value) <= high else [f"{what} has length {len(value)}"]


def _label(text, most, what):
    """Discord does not say how it counts an emoji here, so it counts as two."""
    size = len(text.encode("utf-16-le", "replace")) // 2
    return [] if text.strip() and size <= most else [f"{what} is blank or has length {size}"]


def _unless(holds, fault):
    return [] if holds else [fault]


def _twice(values, what):
    return [f"{what} twice" for count in Counter(values).values() if count > 1]


def _choice_faults(part, most):
    """Of a menu or an upload."""
    low, high = part.get("min_values", 1), part.get("max_values", 1)
    faults = _unless(0 <= low <= high <= most and high, f"a choice of {low} to {high} of {most}")
    return faults + _unless(low or part.get("required") is False, "a required choice of none")


def _menu_faults(part):
    options = part["options"]
    faults = _between(1, options, 25, "a menu") + _twice((o["value"] for o in options), "a value")
    faults += _choice_faults(part, len(options))
    faults += _label(part.get("placeholder") or "-", 150, "a placeholder")
    chosen = [option for option in options if option.get("default")]
    faults += _between(0, chosen, part.get("max_values", 1), "what is chosen already")
    for option in options:
        faults += _label(option["label"], 100, "an option")
        faults += _between(1, option["value"], 100, "a value")
    return faults


def _input_faults(part):
    most, value = part.get("max_length", 4000), part.get("value", "")
    faults = _unless(1 <= most <= 4000, f"a field for {most} characters")
    faults += _unless(part["style"] == 2 or "\n" not in value, "two lines in a field for one")
    return faults + _between(0, value, most, "a field's text")


def _row_faults(part):
    kinds = [each["type"] for each in part["components"]]
    faults = _between(1, kinds, 5, "a row")
    return faults + _unless(set(kinds) <= {2} or len(kinds) == 1, "a menu that shares its row")


def _gallery_faults(part):
    faults = _between(1, part["items"], 10, "a gallery")
    for item in part["items"]:
        faults += _between(0, item.get("description") or "", 1024, "an alt text")
        url = item["media"]["url"]
        is_known = url.endswith(_PICTURES) or not url.startswith("attachment:")
        faults += _unless(is_known, f"{url} is no picture")
    return faults


def _container_faults(part):
    kinds = {each["type"] for each in part["components"]}
    faults = _unless(kinds and kinds <= _IN_A_CONTAINER, f"a container of {kinds}")
    return faults + _unless(0 <= (part.get("accent_color") or 0) <= 0xFFFFFF, "no such colour")


def _field_faults(part):
    faults = _label(part["label"], 45, "a field")
    faults += _label(part.get("description") or "-", 100, "a hint")
    faults += _unless(part["component"]["type"] in _IN_A_LABEL, "a field that holds no control")
    return faults + _unless(not part["component"].get("disabled"), "a disabled field")


_FAULTS_BY_TYPE = {
    1: _row_faults,
    2: lambda part: _label(part["label"], 80, "a label"),
    3: _menu_faults,
    4: _input_faults,
    10: lambda part: _between(1, part["content"].strip(), 4000, "a text"),
    12: _gallery_faults,
    13: lambda part: _unless(part["file"]["url"].startswith("attachment:"), "a file by address"),
    17: _container_faults,
    18: _field_faults,
    19: lambda part: _choice_faults(part, MOST_FILES),
}


def _control_faults(parts):
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    faults = _twice(ids, "an id") + [f for id_ in ids for f in _between(1, id_, 100, "an id")]
    for part in parts:
        if check := _FAULTS_BY_TYPE.get(part["type"]):
            faults += check(part)
    return faults


def _attachment_faults(parts):
    files = [part["file"]["url"] for part in parts if "file" in part]
    pictures = [item["media"]["url"] for part in parts for item in part.get("items", ())]
    urls = {url for url in (*files, *pictures) if url.startswith("attachment:")}
    faults = _between(0, urls, MOST_FILES, "the list of files") + _twice(files, "a file's name")
    return faults + [f"Discord would rename {url}" for url in urls if not _ATTACHED.fullmatch(url)]


def message_faults(components):
    parts = list(walk(components))
    faults = _between(1, parts, 40, "the component list")
    faults += _between(0, "".join(part.get("content", "") for part in parts), 4000, "the text")
    return faults + _attachment_faults(parts) + _control_faults(parts)


def upload_faults(sizes, largest_file=10 * 2**20):
    """`sizes` are those of one request's files. An interaction may name a larger limit for each."""
    faults = _between(0, sizes, MOST_FILES, "the list of files")
    faults += [f"a file of {size} bytes" for size in sizes if size > largest_file]
    return faults + _unless(sum(sizes) < LARGEST_REQUEST, f"a request of {sum(sizes)} bytes")


def form_faults(form):
    faults = _label(form["title"], 45, "the title") + _between(1, form["components"], 5, "the form")
    faults += _between(1, form["custom_id"], 100, "an id")
    return faults + _control_faults(list(walk(form["components"])))


def choices_faults(choices):
    """An option's own, or the suggestions for it."""
    faults = _between(0, choices, 25, "the list of choices")
    for choice in choices:
        faults += _between(1, choice["name"].strip(), 100, "a choice")
        faults += _between(1, str(choice["value"]), 100, "a choice's value")
    return faults


def _options_in(command):
    yield command
    for option in command.get("options", ()):
        yield from _options_in(option)


def _option_faults(option):
    name, within = option["name"], option.get("options", [])
    faults = _unless(re.fullmatch(r"[-_'a-z0-9]{1,32}", name), "no such name")
    faults += _between(1, option["description"], 100, "the description")
    faults += _between(0, within, 25, "the options") + _twice((o["name"] for o in within), "a name")
    required = [bool(each.get("required")) for each in within]
    faults += _unless(required == sorted(required, reverse=True), "a required option comes late")
    faults += choices_faults(option.get("choices", []))
    faults += _unless(not (option.get("choices") and option.get("autocomplete")), "two lists")
    faults += _unless(1 <= option.get("max_length", 1) <= 6000, "no such length")
    return [f"{name}: {fault}" for fault in faults]


def command_faults(commands):
    """All of an application's, as they are registered."""
    typed = [command for command in commands if command.get("type", 1) == 1]
    faults = _between(0, typed, 100, "the list of commands")
    faults += [f for each in commands for f in _between(1, each["name"], 32, "a name")]
    for command in typed:
        options = list(_options_in(command))
        choices = [choice for option in options for choice in option.get("choices", ())]
        texts = [o["name"] + o["description"] for o in options]
        texts += [f"{choice['name']}{choice['value']}" for choice in choices]
        faults += _between(0, "".join(texts), 8000, f"/{command['name']}")
        faults += [fault for option in options for fault in _option_faults(option)]
    return faults
