exercises:
  Add or join?: basics reading
  Greet the player: basics
  The parrot's share: testing
  Higher or lower?: basics
  Count down: basics steps
  Your own guessing game: basics steps
  Hot, warm or cold: basics
  True or False?: booleans reading
  Stay on the island: logic
  Linear search: linear steering
  Where is the middle?: halving reading
  Binary search: halving steps steering
  Only seven tries: logic
  A million squares: halving cost

periods:
  - topic: "A program from an empty function"
    goals:
      - "uses `input` and `print`, and turns a string into an `int`"
      - "reads a traceback from its last line"
      - "writes a function with `elif`, and a `while` loop"
    show: "Think of a number, and let the class guess. Then ask what you did, and write it on the board: ask, compare, answer, repeat. Leave it there for the guessing game."
    stumbles:
      Greet the player: "They do not keep what `input` returns in a variable."
      The parrot's share: "To them, digits are a number. Ask what `input` returns."
      Higher or lower?: "They `print` the word, and do not `return` it."
      Your own guessing game: "With no `input` inside the loop, it never ends. This is the longest step: let them work in pairs."
    exit: |
      n = 1
      while n < 10:
          n = n * 3
      print(n)

  - topic: "Linear and binary search"
    goals:
      - "joins conditions with `and`, `or` and `not`"
      - "programs linear search and binary search"
      - "compares them by the number of steps"
    show: "Have a pupil hide a number from 1 to 100. Guess 1, 2, 3, until they protest. Then halve, and write `low` and `high` on the board. Before the end, press **CHART** on a finished notebook."
    stumbles:
      Stay on the island: "They write `and`. Ask for a number that is both too small and too large."
      Linear search: "Each call of `dig` is another dig, even of the same square."
      Binary search: "`middle` is worked out only once, above the loop, or with `/` for `//`."
    exit: |
      low = 51
      high = 74
      middle = (low + high) // 2
      print(middle, middle > 60 and middle < 62)

sheet:
  - trace: |
      secret = 21
      low = 1
      high = 30
      middle = 0
      while middle != secret:
          middle = (low + high) // 2
          print(low, high, middle)
          if secret > middle:
              low = middle + 1
          else:
              high = middle - 1
  - order: |
      squares = 20
      while squares > 2:
          squares = squares // 2
          print(squares)
      print("Stop!")
  - aim: "The island has squares 1 to 100."
    mend: |
      def in_sea(square):
          if square < 1 or square > 100:
              return True
          return False
      print(in_sea(50))
      print(in_sea(120))
    bug: [" or ", " and "]
