"""The class arcade: one HTML file with the pupils' projects, and Python once.

`games` packs the projects in marking's sandboxes, after `anonymous` and `metadata` have taken names out.
`page` is the file round them. The command joins the two, as does the teacher's page.
"""
