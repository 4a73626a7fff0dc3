"""Which of Python's own modules a game has in a page. It is known without fetching Pyodide."""

import sys

# Networks, processes, terminals and programmers' tools: none is of use in a page.
LEFT_OUT = frozenset(
    {"email", "http", "xmlrpc", "wsgiref", "mailbox", "imaplib", "smtplib", "ftplib", "poplib", "netrc"}
    | {"socketserver", "multiprocessing", "ctypes", "sqlite3", "zoneinfo", "plistlib", "pty"}
    | {"_pyrepl", "pdb", "bdb", "doctest", "unittest", "pydoc", "pickletools", "optparse", "profile"}
    | {"cProfile", "pstats", "trace", "modulefinder", "compileall", "pyclbr", "tabnanny", "zipapp"}
    | {"_pyio", "_pydatetime", "antigravity"}
)
# The kit's own imports need these to be there, but they can do nothing for a game.
POWERLESS = frozenset({"socket", "ssl", "subprocess", "threading", "urllib.request", "webbrowser"})
# Pyodide has none of these, or none that a game can use.
ABSENT = frozenset(
    {"curses", "dbm", "ensurepip", "idlelib", "pydoc_data", "readline", "tkinter", "turtle", "turtledemo"}
    | {"faulthandler", "fcntl", "grp", "mmap", "msvcrt", "nt", "posix", "pwd", "pyexpat", "resource"}
    | {"select", "syslog", "termios", "venv", "winreg", "winsound"}
)
# The Python that packs a game may be older than Pyodide's.
REMOVED = frozenset(
    {"aifc", "asynchat", "asyncore", "audioop", "binhex", "cgi", "cgitb", "chunk", "crypt", "distutils"}
    | {"imghdr", "imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes", "smtpd"}
    | {"sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib"}
)


def is_in_a_page(module: str) -> bool:
    top = module.partition(".")[0]
    is_public = top in sys.stdlib_module_names and (top == "__future__" or not top.startswith("_"))
    return is_public and not {top, module} & (LEFT_OUT | POWERLESS | ABSENT | REMOVED)
