"""A site's teacher/ page: marking and the class grid, with nothing to install.

`building` writes the page. In the browser, `main` runs in a sandbox of its own, and does the work with the
command's own modules. It asks the page, through `channel`, for the teacher's files and for a sandbox for each
hand-in. A new section needs its HTML in browser/page.html, a script beside that, and a class in `sections`.
"""
