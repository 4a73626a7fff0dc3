"""The My work dialog, and the files behind it, on the site or on a server."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.harness.lab import NOTEBOOK


class MyWork:
    """Each method opens the dialog, does one thing, and closes it."""

    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        self.dialog = self.page.locator(".gamekit-dialog")

    def show(self):
        self.page.locator(".gamekit-my-work").click()
        return self.dialog

    def press(self, label):
        """Returns what the dialog then says."""
        self.show().get_by_role("button", name=label, exact=True).click()
        return self._finish()

    def save(self, folder):
        with self.page.expect_download() as download:
            self.show().locator(".gamekit-main").first.click()
        download.value.save_as(file := folder / download.value.suggested_filename)
        assert file.name in self._finish()
        return file

    def open(self, file):
        """Returns what the dialog says."""
        with self.page.expect_file_chooser() as chooser:
            self.show().locator(".gamekit-main").last.click()
        chooser.value.set_files(file)
        return self._finish()

    def name(self, name):
        self.show().get_by_role("textbox").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".gamekit-pupil")).to_have_text(name)
        self.page.keyboard.press("Escape")

    def _finish(self):
        self.dialog.locator("fieldset:enabled .gamekit-news p").first.wait_for()
        said = self.dialog.locator(".gamekit-news").inner_text()
        self.dialog.locator(".gamekit-shut").click()
        return said


def text_of(lab, name):
    """Of a file or a folder's listing under notebooks/, or "" if there is none."""
    read = """async (path) => {
        const model = await jupyterapp.serviceManager.contents.get(path, { content: true }).catch(() => ({}));
        if (model.format !== "base64") return model.content ?? "";
        return new TextDecoder().decode(Uint8Array.from(atob(model.content), (each) => each.charCodeAt(0)));
    }"""
    found = lab.page.evaluate(read, f"notebooks/{name}".rstrip("/"))
    return found if isinstance(found, str) else json.dumps(found, ensure_ascii=False)


def store(lab, name, text):
    lab.page.evaluate(
        """([path, content]) =>
            jupyterapp.serviceManager.contents.save(path, { type: "file", format: "text", content })""",
        [f"notebooks/{name}", text],
    )


def edit(lab, name, text):
    """Gives a notebook's first cell this text, and saves it, with no need to open it and start its Python."""
    lab.page.evaluate(
        """async ([path, text]) => {
            const { contents } = jupyterapp.serviceManager;
            const { content } = await contents.get(path, { content: true });
            content.cells[0].source = text;
            await contents.save(path, { type: "notebook", format: "json", content });
        }""",
        [f"notebooks/{name}", text],
    )


def type_first_cell(lab, text):
    lab.page.evaluate(f"{NOTEBOOK}.context.ready")
    lab.page.evaluate(f"(text) => {NOTEBOOK}.model.cells.get(0).sharedModel.setSource(text)", text)


def zip_of(files):
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return whole.getvalue()


def files_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def upload(name, content):
    """For `MyWork.open`."""
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}
