exercises:
  Half time: basics
  Invasion: model
  Lots of time: basics
  Who is number 1?: basics reading
  Roll call: basics steps
  Never alone: basics
  Extra air: model
  Radar: basics
  Too many points: testing
  Hide and seek: model
  Who is left?: basics
  No hands: basics

periods:
  - topic: "Lists, indexes and a loop"
    goals:
      - "reads an item of a list by its index"
      - "knows that a function stops at its first `return`"
      - "puts the lines of a `for` loop in order"
    show: "Stand four pupils in a row, holding the numbers 0 to 3. Ask who is at index 1. Then be the loop: walk along the row, and greet each in turn. Add a fifth with `append`."
    stumbles:
      Invasion: "They look for a percentage to type. Ask whether an item may be there twice."
      Lots of time: "The new `if` stands after the last `return`, so it never runs."
      Who is number 1?: "They count from 1."
      Never alone: "They replace the whole crater, and not its `.who`."
    exit: |
      sizes = [10, 20, 30]
      sizes.append(40)
      print(sizes[1] + sizes[3])

  - topic: "Counting with a loop"
    goals:
      - "changes the game's state with `+=` and `-=`"
      - "writes a loop that counts the items which meet a condition"
      - "mends a line that runs when it should not"
    show: "Count the aliens on the screen as a computer must: cover all the craters but one, and keep `total` on the board. Ask what is done once, and what is done for each crater."
    stumbles:
      Extra air: "They add to `world.time_used`, which makes the round shorter."
      Radar: "The `return` slips inside the loop, so only one crater is counted."
      Too many points: "They change a number until the sum fits. Ask which lines run for an astronaut."
      Who is left?: "They leave out the count's starting value, or the `return`."
    exit: |
      total = 0
      for size in [5, 1, 8, 3]:
          if size > 3:
              total += 1
      print(total)

sheet:
  - trace: |
      total = 0
      for points in [5, 2, 2, 5]:
          if points == 5:
              total += points
          else:
              total -= 1
          print(points, total)
  - order: |
      big = []
      for size in [4, 9, 2, 7]:
          if size > 5:
              big.append(size)
      print(big)
  - aim: "The function must add up all the points."
    mend: |
      def add_up(caught):
          total = 0
          for points in caught:
              total += points
          return total
      print(add_up([5, 2, 5]))
    bug: [return total, "    return total"]
