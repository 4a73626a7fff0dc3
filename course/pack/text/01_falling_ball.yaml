exercises:
  Beach ball: basics
  A sum: basics reading
  Slow start: model
  Your own cheers: basics
  Play on: basics steps
  Against the clock: basics
  Last-second save: basics
  If or else: basics reading
  In a row: testing
  Lucky jump: model
  Skill, not luck: steering
  Three lives: model

periods:
  - topic: "Variables and the first condition"
    goals:
      - "changes a variable, runs the cell, and sees the effect"
      - "works out what assignments and a sum will print"
      - "tells from the indent which lines belong to an `if`"
    show: "While a ball falls, change `RADIUS` and ask why nothing happens. Then press Shift+Enter. Misspell the name on purpose, read the message together, and undo it with Ctrl+Z."
    stumbles:
      Beach ball: "They type the width. Draw a circle, and ask where its radius is."
      A sum: "They work from left to right, and add before they multiply."
      Your own cheers: "A missing comma joins two texts into one."
      Play on: "The order is right, but the indent is not. Ask which lines depend on the condition."
      Against the clock: "The new `if` lands inside the old one."
    exit: |
      score = 2
      score = score + score * 3
      if score > 10:
          score = 0
      print(score)

  - topic: "Conditions, chance and a bug"
    goals:
      - "writes an `if` statement, and reads one with `else`"
      - "uses coordinates and `randint` in a condition"
      - "finds the line that gave a variable its wrong value"
    show: "Play for a few seconds. Press **Rewind**, and go back and forth. Have the class watch `world.y`: does it grow or shrink as the ball falls? Then ask the game why `world.score` has its value."
    stumbles:
      Last-second save: "They expect `y` to grow upwards, or put the `if` after the score has been added."
      In a row: "They guess at the code before they have seen the bug. Have them play first."
      Lucky jump: "They write `=` for `==`, or double `JUMP`, which is the jump of only one of the balls."
      Three lives: "A variable of their own is not reset for the next round. Point to `world.missed`."
    exit: |
      y = 300
      if y > 300:
          points = 2
      else:
          points = 1
      print(points)

sheet:
  - trace: |
      score = 1
      speed = 50
      print(score, speed)
      score = score + 2
      speed = speed + 10 * score
      print(score, speed)
      if speed > 80:
          score = 0
      print(score, speed)
      if score >= 3:
          speed = speed - 30
      print(score, speed)
  - order: |
      missed = 2
      lives = 3 - missed
      if lives > 0:
          print(lives)
      else:
          print(missed * 10)
  - aim: "A ball is worth 2 points below `y` = 300, and otherwise 1. The points add to the score."
    mend: |
      score = 4
      y = 350
      points = 1
      if y > 300:
          points = 2
      score = score + points
      print(score)
    bug: [score + points, points]
