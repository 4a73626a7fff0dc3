"""What the scripts in browser/lab/ say, in the language in use."""

from gamekit.display.my_work import my_work_texts
from gamekit.language import translate
from gamekit.site.front_page import plain_http_warning


def lab_texts() -> dict[str, str]:
    return my_work_texts() | _starting() | _whose_work() | _where_kept()


def _starting() -> dict[str, str]:
    return {
        "opening": translate("Opening the notebook…"),
        "fetching": translate("Fetching Python. You can start reading."),
        "starting": translate("Starting Python…"),
        "broken": translate("Python could not start. Check the network, then reload the page."),
        "no_lessons": translate("The lessons could not be fetched. Check the network. Your work is safe."),
        "not_fetched": translate("{name} could not be fetched. Check the network, then reload the page."),
        "again": translate("Try again"),
        "plain_http": plain_http_warning(),
        "no_files": translate(
            "In this window Python cannot see the lessons' files. Use a window that is not private."
        ),
        "home": translate("All games"),
        "newer_lesson": translate("There is a newer {name}. Yours has your changes, so it stays as it is."),
        "fresh": translate("Open a fresh copy"),
        "versions": translate("Other versions of {name}, to open beside it"),
    }


def _whose_work() -> dict[str, str]:
    return {
        "who": translate("Who is working?"),
        "nameless": translate("Work with no name"),
        "go_back": translate("Go back to the work that is on this computer:"),
        "someone_new": translate("Someone new: your first name and surname"),
        "begin": translate("Begin"),
        "no_password": translate(
            "A name only keeps work apart. It is no password: anyone at this computer can open any of these."
        ),
        "not_me": translate("Not me"),
        "name_wanted": translate("Put your name on your work, so that you find it next time."),
        "add_name": translate("Add my name"),
        "your_name": translate("Your first name and surname"),
        "keep_name": translate("OK"),
        "name_taken": translate("That name has other work here. To open it, press Not me. Or add a letter."),
        "leaving": translate("Leaving this computer?"),
        "remove": translate("Remove my work from this computer"),
        "remove_saved": translate("Remove your work from this browser? Your zips and your folder stay."),
        "remove_unsaved": translate(
            "Some of your work is only in this browser, and will be gone for good. Remove it anyway?"
        ),
    }


def _where_kept() -> dict[str, str]:
    return {
        "untouched": translate("You have changed nothing yet."),
        "only_here_label": translate("Only in this browser"),
        "only_here": translate(
            "Some of your work is only in this browser, which may forget it. Save it before you leave."
        ),
        "taken_label": translate("You have a copy"),
        "taken": translate("All your work is in this browser, and in a copy that you saved or opened."),
        "in_folder_label": translate("Kept in your folder"),
        "in_folder": translate("As you work, everything is also written to the folder {name}."),
        "keep_in_folder": translate("Keep my work in a folder"),
        "name_first": translate("First type your name below, and press OK. The folder is named after you."),
        "stop_folder": translate("Stop using the folder"),
        "reconnect": translate("Connect my folder"),
        "folder_locked": translate(
            "The browser needs your permission to go on writing to the folder {name}."
        ),
        "folder_gone": translate(
            "The folder {name} cannot be written to. Your work is still in this browser."
        ),
        "others_folder": translate("That folder holds work with the name {name}. Choose another."),
    }
