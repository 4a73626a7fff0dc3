"""What the page says, beside the grid's own texts."""

from gamekit.language import translate


def page_texts() -> dict[str, str]:
    return {
        "title": translate("For teachers"),
        "home": translate("All games"),
        "private": translate(
            "This page sends nothing anywhere, and keeps only the points that you give. Download the marks "
            "before you close it."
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
        "projects": translate("Play and assess the projects"),
        "aboutProjects": translate(
            "Pupils' own games appear here once you have dropped them above. Press Play to try one and fill "
            "in its rubric. Your points go into the marks and the feedback. After a reload, drop the same "
            "files, and your points come back."
        ),
        "aboutRubric": translate(
            "Points are earned in order: 2 needs 1, and 3 needs both. Mark Plan and Testing from the pupil's "
            "paper sheets. With a keyboard, Tab to a criterion and type its points."
        ),
        "noPoints": translate("No points yet"),
        "partly": translate("Some points to give"),
        "notKept": translate("This browser cannot keep the points. Download the marks before you leave."),
        "forget": translate("Forget all points"),
        "forgetSure": translate("Forget the points of every class that was assessed in this browser?"),
        "inArcade": translate("In the arcade"),
        "arcade": translate("Download the arcade"),
        "names": translate("Show pupils' names in it"),
        "aboutArcade": translate(
            "The arcade is one file with the games that are ticked, and no points. Names are taken out of "
            "it, but a nickname, a face or a voice is not. Look through it before you put it on the web."
        ),
        "arcadeSaved": translate(
            "arcade.html is in your downloads. Double-click it to play. The list below is only for you, and "
            "is not in the file."
        ),
        "arcadeFailed": translate("The arcade could not be made. Check the network, and try again."),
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
        "league": translate("Run the robot league"),
        "leagueDrop": translate(
            "Drop the class's robots here. They all play the same new rounds, and so do the league's "
            "built-in rivals, such as the Fox."
        ),
        "leagueRules": translate("For a league of your own, first choose its notebook:"),
        "leagueSandbox": translate(
            "Each robot runs in a sandbox, and gives only moves. This page counts the scores, so a pupil "
            "gains nothing by changing the rules."
        ),
        "leagueAgain": translate("Play new rounds"),
        "leagueTable": translate("The table, and why rounds were lost"),
        "pack": translate("Print the teacher's pack"),
        "packKeys": translate(
            "Pupils can open these pages too. The answer keys are with the worked answers, in "
            "solutions/teachers_pack."
        ),
        "starting": translate("Starting Python…"),
        "broken": translate("Python could not start. Check the network, then reload the page."),
        "noScript": translate("This page needs a browser with JavaScript."),
    }
