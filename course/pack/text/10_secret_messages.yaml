exercises:
  Three letters on: cipher reading
  Past the end of the alphabet: cipher testing
  Encrypt a message: cipher steps
  Look it up: basics reading
  Count the letters: basics steps
  Crack the cipher: cipher linear steps
  Decrypt a message: cipher
  A codebook: basics
  A sliding slice: basics reading
  How often?: pattern steps
  Where is the pattern?: pattern linear
  Read a column: basics
  The word search robot: pattern steps steering
  A word that you know: cipher
  Is it spelt here?: pattern logic
  Find it anywhere: pattern logic

periods:
  - topic: "Caesar's cipher, and counting letters"
    goals:
      - "encrypts a text with Caesar's cipher"
      - "counts letters in a dictionary"
      - "explains how counting cracks the cipher, and when it fails"
    show: "Write KHOOR on the board, and give the key: 3. Then ask what Z becomes. Turn the wheel in the game, and ask how many keys a spy would have to try."
    stumbles:
      Past the end of the alphabet: "Without brackets, `% 26` applies only to `key`."
      Encrypt a message: "`secret` is replaced each time, and not added to. Letters outside A to Z stay as they are."
      Count the letters: "They add 1 to a count that is not there yet."
      Crack the cipher: "They update `best` but not `most`, or subtract the wrong way round."
    exit: |
      letters = "ABCDE"
      place = (letters.find("D") + 3) % 5
      print(letters[place])

  - topic: "Searching for a pattern"
    goals:
      - "takes a slice of a string"
      - "programs the naive search for a pattern"
      - "solves a larger problem with functions of their own"
    show: "Write a long row of letters. Slide a paper window, three letters wide, along it. At each index, the class says whether the word fits. Ask when you may say that it is not there."
    stumbles:
      A sliding slice: "They include the letter at the slice's end."
      Where is the pattern?: "`return -1` is inside the loop, so only index 0 is tried."
      The word search robot: "They exchange `x` and `y`, or treat index 0 as not found."
      Is it spelt here?: "A negative index gives no error. It reads from the other edge."
    exit: |
      text = "BANANA"
      for i in range(len(text)):
          if text[i:i + 3] == "ANA":
              print(i)

sheet:
  - trace: |
      letters = "ABCDEFG"
      secret = ""
      for letter in "CAFE":
          place = (letters.find(letter) + 3) % 7
          secret = secret + letters[place]
          print(letter, place, secret)
  - order: |
      text = "AGENT"
      pairs = []
      for i in range(len(text) - 1):
          pairs.append(text[i:i + 2])
      print(pairs)
  - aim: "The program must count each letter."
    mend: |
      counts = {}
      for letter in "ABAA":
          if letter in counts:
              counts[letter] = counts[letter] + 1
          else:
              counts[letter] = 1
      print(counts)
    bug: ["] = 1", "] = 0"]
