"""The page asks in a dialog of its own before it does what cannot be undone."""


def reply(page, is_sure):
    """Answers the question that the page has asked, and returns it."""
    box = page.get_by_role("alertdialog")
    question = box.text_content()
    box.get_by_role("button").nth(int(is_sure)).click()
    box.wait_for(state="detached")
    return question
