exercises:
  A new picture: basics
  How many letters?: basics
  Two letters: basics reading
  The last letter: basics
  One way only: basics
  Stripes: numbers
  Count the vowels: basics steps
  A point for each letter: basics
  Three mistakes: basics
  The longest word: testing linear
  Add the UFO: model
  Print the mistakes: basics

periods:
  - topic: "Strings and their indexes"
    goals:
      - "takes a letter from either end of a string"
      - "uses `len`, and puts a value into a text"
    show: "Write a pupil's name on the board. Number its letters from 0 above, and from -1 backwards below. Call out indexes, and have the class answer. End with one that is too large."
    stumbles:
      A new picture: "The quotes, or the folder's name, get lost."
      How many letters?: "`len(word)` stands outside the curly brackets, so it is shown as it is."
      The last letter: "A fixed index fits only one length of word."
      One way only: "They remove the square brackets too. The function must still return a list."
    exit: |
      word = "PLANET"
      print(word[1] + word[-1], len(word))

  - topic: "Going through a text"
    goals:
      - "loops over the letters of a string, and asks `in`"
      - "keeps the best value so far"
    show: "Read out five words, one at a time. Pupils may remember only one, and must end with the longest. Ask what they compared each time."
    stumbles:
      Count the vowels: "The `print` is indented, so it runs for every letter."
      Three mistakes: "Their condition ends the round one mistake too late."
      The longest word: "They think that `>` compares the lengths of two strings. It compares their letters."
      Add the UFO: "Two words in JSON need a comma between them."
      Print the mistakes: "A function that is given to `game.on` takes no brackets."
    exit: |
      total = 0
      for letter in "ROBOT":
          if letter in "BOX":
              total += 1
      print(total)

sheet:
  - trace: |
      text = ""
      for letter in "KOALA":
          if letter in "AEIOU":
              text = text + letter
          else:
              text = letter + text
          print(letter, text)
  - order: |
      code = ""
      for word in ["UNO", "FILM", "OMEGA"]:
          code = code + word[0]
      print(code)
  - aim: "The program must print the last letter of each word."
    mend: |
      words = ["ROBOT", "ZEBRA", "LASER"]
      for word in words:
          letter = word[-1]
          print(letter)
    bug: ["word[-1]", "word[1]"]
