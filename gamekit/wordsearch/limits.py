"""The stated limits. Input past one is refused before any real work starts."""

FILE_BYTES = 2_000_000
NESTING = 20
TEXT_LENGTH = 500

# A puzzle made elsewhere may be larger than one that we make.
FILE_SIDE = 100
FILE_WORDS = 1000
SIDE = 50
WORDS = 300

LIST_ROWS = 20_000
LIST_COLUMNS = 100
UNPACKED_WORKBOOK_BYTES = 20_000_000
PUPILS = 100
