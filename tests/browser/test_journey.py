"""A learner starts, answers, saves, stops, updates the kit, starts again and goes on."""

import shutil

from playwright.sync_api import expect

from recursion_tutor.packages import NAMES
from tests.browser.controls import drawn_state, press, says
from tools.browser import Notebook, serve
from tools.suite import ROOT

START, LESSON = "00_start_here.ipynb", "02_recursion.ipynb"
RIGHT = "# exercise: sum-to\ndef sum_to(n):\n    return 0 if n == 0 else n + sum_to(n - 1)"


def answer(notebook, source):
    """Type an answer, and run it and its check."""
    notebook.type_in("sum-to-answer", source)
    for _ in range(2):
        notebook.command("notebook:run-cell-and-select-next")
    return notebook.page.locator(".jp-CodeCell", has_text='check("sum-to", sum_to)')


def run_cell(notebook, start):
    (cell,) = (each for each in notebook.cells() if each.source.startswith(start))
    notebook.type_in(cell.id, cell.source)
    notebook.command("notebook:run-cell")


def test_answering_updating_and_going_on(browser, tmp_path, serious_findings):
    kit = tmp_path / "kit"
    for name in *NAMES, "notebooks":
        shutil.copytree(ROOT / name, kit / name)

    with serve(tmp_path, "hanoi_kit", "lab", PYTHONPATH=str(kit)) as server:
        notebook = Notebook(browser, server, LESSON)
        expect(notebook.page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
        run_cell(notebook, "from hanoi_kit import check")
        check = answer(notebook, RIGHT.replace("return 0", "return 1"))
        expect(check).to_contain_text("Not right yet")
        expect(check.get_by_text("Hint 2 of")).to_be_hidden()
        check.get_by_text("Hint 1 of").click()
        expect(check.get_by_text("Hint 2 of")).to_be_visible()
        expect(check.get_by_text("Hint 3 of")).to_be_hidden()
        press(check, "Step through sum_to(0)")
        press(check, "Next")
        says(check, "Call sum_to(n=0)")
        assert serious_findings(notebook.page, ".jp-OutputArea-output") == []

        expect(answer(notebook, RIGHT.replace(":", ""))).to_contain_text("still an older version")
        expect(answer(notebook, RIGHT)).to_contain_text("You have solved")
        notebook.command("docmanager:save")
        notebook.close()

    shipped = kit / "notebooks" / LESSON
    shipped.write_bytes(shipped.read_bytes().replace(b'"# ', b'"# Corrected: ', 1))

    with serve(tmp_path, "hanoi_kit", "lab", PYTHONPATH=str(kit)) as server:
        assert "02_recursion updated with your work kept" in (tmp_path / "server.log").read_text()
        notebook = Notebook(browser, server, START)
        assert LESSON in notebook.page.request.get(f"http://127.0.0.1:{server.port}/").url
        for start in "from hanoi_kit import check", "progress(course=True)":
            run_cell(notebook, start)
        expect(notebook.page.get_by_text("done in the whole course")).to_contain_text("1 of")
        notebook.command("docmanager:save")
        notebook.close()

        notebook = Notebook(browser, server, LESSON)
        expect(notebook.page.get_by_role("heading", name="Corrected: ")).to_be_visible()
        assert RIGHT in [cell.source for cell in notebook.cells()]
        assert "sum-to | solved" in notebook.python("import hanoi_kit; print(hanoi_kit.progress())")
        notebook.close()


def test_a_game_outlives_a_page_reload_but_not_its_kernel(browser, tmp_path):
    with serve(tmp_path, "hanoi_kit", "lab", ".") as server:
        name = server.write(
            "from hanoi_kit import *\nplay(3)", "diagnose(abs, like=int, cases=[-1])"
        )
        notebook = Notebook(browser, server, name).run_all()
        press(notebook.widget(), "Hint")
        notebook.page.keyboard.type("acab")
        says(notebook.widget(), "Disk 2 went")
        expect(notebook.page.get_by_role("button", name="Step through")).to_be_visible()
        notebook.command("docmanager:save")
        assert "widget-view" not in (server.folder / name).read_text(encoding="utf-8")

        notebook.reload()
        assert drawn_state(notebook.widget()) == {"A": (3,), "B": (2,), "C": (1,)}
        press(notebook.widget(), "Undo")
        says(notebook.widget(), "Undone")
        says(notebook.run_all().widget(), "as you left it")
        assert drawn_state(notebook.widget()) == {"A": (3, 2), "B": (), "C": (1,)}

        notebook.restart()
        notebook.command("docmanager:save")
        notebook.reload()
        expect(notebook.page.get_by_alt_text("A board for playing")).to_be_visible()
        expect(notebook.page.get_by_text("widget")).to_have_count(0)
        assert notebook.errors + notebook.outside == []
        notebook.close()
