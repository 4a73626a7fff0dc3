# %% [markdown]
# # Make a puzzle
#
# Turn this week's words into a word search to play and to print. You need write no code.
#
# 1. Press **Start**, at the top (or Run > Run All Cells).
# 2. Type or paste your words, or upload a file: text, CSV, Excel (`.xlsx`), or an export from Anki or Quizlet.
# 3. Press **Play it**, or download the **Worksheet**.

# %%
from gamekit.maker import puzzle_maker

puzzle_maker()

# %% [markdown]
# ## The options
#
# The preview follows every change. In a one-line box, press **Enter** when you have finished typing. Running the cell again keeps your words.
#
# | Option | What it does |
# |---|---|
# | Your words | One to a line. Phrases work. A clue may follow a dash: `orbit - the path of a planet`. You can paste columns from a spreadsheet. |
# | The ticked list | Your list as it was read. Untick a row to leave it out, or tick one that was taken for a heading. If the wrong column was used, choose another below it. |
# | How many words | Takes that many at random from a longer list. A puzzle holds up to 300. |
# | Hidden message | Goes in the first leftover cells, row by row, with words laid across it. The game shows it to the winner. |
# | Size | Columns by rows, up to `50x50`. On a screen, stay within `20x20`; on a phone, `10x10`. |
# | Level | The directions in which words may run. The last choice lets you tick your own. |
# | Seed | The same words, options and seed always give the same puzzle. **Another grid** picks a new seed. |
# | Different copies | Gives each pupil a grid of their own, with the same words. Each key is on a page of its own, at the end. |
# | Language of the words | Under **More options**. It chooses the capitals and the filler letters. Set it for Turkish, where *i* becomes *İ*. |
# | Words to keep out | Common rude words of every language on offer are kept out already. Add more here, with commas between them. |
# | Separator, Header row, Sheet, Encoding | For a list that was read wrongly. |
#
# Read the notices above the preview. They say which rows were left out and which repeats were merged.
# If a word does not fit, you are told a size that would do.
#
# ## Give it to the class
#
# **On paper:** print the worksheet.
#
# **On their screens:** download **Puzzle (JSON)**, and send that file to the pupils. They drag it into the file list, beside
# [the word search lesson](03_word_search.ipynb), and put its name in the last line of that lesson's step 11:
#
# ```python
# PUZZLE = load("word-search.json")
# ```
#
# **Play it** uses that same lesson's rules, as you last saved them. So any pictures or hints that you set there apply here too.
#
# ## From a terminal
#
# These commands take the same options: add `--help` to list them.
#
# ```
# gamekit puzzle make words.csv --size 12x12 --seed 7 -o week-7.json
# gamekit puzzle print week-7.json --pupils 30 -o week-7.pdf
# ```
#
# The form saves nothing on the server, and Binder keeps nothing, so download your puzzle before you leave: see
# [Start here](00_start_here.ipynb). Next: [Your own game](05_your_own_game.ipynb).
