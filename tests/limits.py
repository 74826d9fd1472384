"""Discord's limits on messages and forms, written apart from the code that must keep them."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["component"]] if "component" in component else [])


def _between(low, value, high, what):
    return [] if low <= len(value) <= high else [f"{what} has length {len(value)}"]


def _control_faults(part):
    faults = _between(1, part["custom_id"], 100, "an id") if "custom_id" in part else []
    if part["type"] == 1:
        faults += _between(1, part["components"], 5, "a row")
    if part["type"] == 2:
        faults += _between(1, part["label"], 80, "a label")
    if part["type"] == 3:
        values = [option["value"] for option in part["options"]]
        faults += _between(1, values, 25, "a menu") + ["a value twice"] * (
            len(set(values)) < len(values)
        )
        for option in part["options"]:
            faults += _between(1, option["label"], 100, "an option")
            faults += _between(1, option["value"], 100, "a value")
    if part["type"] == 10:
        faults += _between(1, part["content"].strip(), 4000, "a text")
    if part["type"] == 18:
        faults += _between(1, part["label"], 45, "a field")
        faults += _between(0, part.get("description", ""), 100, "a hint")
    return faults


def message_faults(components):
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    faults = _between(1, parts, 40, "the component list") + ["an id twice"] * (
        len(set(ids)) < len(ids)
    )
    faults += _between(0, "".join(part.get("content", "") for part in parts), 4000, "the text")
    return faults + [fault for part in parts for fault in _control_faults(part)]


def form_faults(form):
    faults = _between(1, form["title"], 45, "the title") + _between(
        1, form["components"], 5, "the form"
    )
    faults += _between(1, form["custom_id"], 100, "an id")
    return faults + [fault for part in walk(form["components"]) for fault in _control_faults(part)]
