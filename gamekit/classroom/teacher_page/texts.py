"""What the page says, beside the grid's own texts."""

from gamekit.language import translate


def page_texts() -> dict[str, str]:
    return {
        "title": translate("For teachers"),
        "home": translate("All games"),
        "private": translate(
            "This page sends nothing anywhere, and keeps nothing. Download the marks before you close it."
        ),
        "handIns": translate("Mark the work"),
        "drop": translate(
            "Drop the whole class's hand-ins here: notebooks, zips, a folder, or your platform's download."
        ),
        "chooseFiles": translate("Choose files"),
        "chooseFolder": translate("Choose a folder"),
        "sandbox": translate(
            "Each notebook runs in a sandbox, against this site's checks. You get a workbook, and a page "
            "for each pupil."
        ),
        "grid": translate("See who is stuck"),
        "folders": translate(
            "On a shared drive, make a folder for the class, and in it one for each pupil. Each pupil "
            "presses Keep my work in a folder, and chooses their own."
        ),
        "openClass": translate("Open the class's folder"),
        "forged": translate(
            "Pupils can change the files behind this grid. Use it to decide whom to visit, and marking to"
            " give grades."
        ),
        "noFolders": translate(
            "This browser cannot watch a folder. Open this page in Chrome or Edge, on a computer."
        ),
        "pack": translate("Print the teacher's pack"),
        "packKeys": translate(
            "Pupils can open these pages too. The answer keys are with the worked answers, in "
            "solutions/teachers_pack."
        ),
        "starting": translate("Starting Python…"),
        "broken": translate("Python could not start. Check the network, then reload the page."),
        "noScript": translate("This page needs a browser with JavaScript."),
    }
