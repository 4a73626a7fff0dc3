exercises:
  Choose your look: basics
  A sound for a star: basics
  Where is the star?: model reading
  Up and down: steering
  Falling rocks: model
  Game over: basics
  Three steps: model steps
  A laser: steering
  Break the rocks: model
  Too many lives: testing
  Faster and faster: model

periods:
  - topic: "Things that move"
    goals:
      - "makes a `Thing`, and knows what its arguments mean"
      - "works out a place from a speed and a time"
      - "steers with the keys, and adapts given lines to a new thing"
    show: "Set `STAR_EVERY` to 0, and back. Draw the screen's axes, and ask which way a negative `vy` goes. Show that the game hears keys only after a click on it."
    stumbles:
      Choose your look: "Nothing changes until they press **Restart**."
      A sound for a star: "With too small an indent, the sound plays all the time."
      Up and down: "They copy the line, and leave `vx` in it."
      Falling rocks: "The rocks go into `world.stars`, and give points."
    exit: |
      y = 380
      vy = -100
      y = y + vy * 2
      print(y)

  - topic: "Shots and collisions"
    goals:
      - "turns an algorithm of three steps into code"
      - "adds things to a list, and removes them"
      - "explains why a condition stays true"
    show: "In `add_things`, have the class find the three steps: make it, give it a speed, add it to a list. Ask what they would see with each one left out. A game of their own is the project, lesson 11."
    stumbles:
      A laser: "The shot flies down, or is never added to `world.shots`."
      Break the rocks: "They remove the rock, and forget the shot."
      Too many lives: "They forget that `update` runs 60 times a second."
    exit: |
      rocks = [30, 60, 90]
      rocks.remove(60)
      rocks.append(10)
      print(rocks)

sheet:
  - trace: |
      y = 100
      vy = 40
      for dt in [1, 2, 1, 2]:
          y = y + vy * dt
          if y > 200:
              vy = -30
          print(y, vy)
  - order: |
      rocks = [100, 500, 250]
      for y in rocks.copy():
          if y > 440:
              rocks.remove(y)
      print(rocks)
  - aim: "The shot must fly up, by 100 each time."
    mend: |
      y = 380
      vy = -100
      for dt in [1, 1, 1]:
          y += vy * dt
          print(y)
    bug: [y += vy, y = vy]
