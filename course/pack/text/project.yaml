lesson: 11_your_project
needs: [1, 2, 3, 5]

# Each step has the minute by which it should be done, and what to watch for.
periods:
  - topic: "A plan, and the smallest game"
    goals:
      - "knows how the project is marked"
      - "cuts an idea down to a list of small steps"
      - "builds a game that can be won and lost"
    show: "Give out the planning sheet, and read the rubric together. Play the gem hunt for a minute, and ask what its smallest version would be. Then show how to go between the guide's tab and the game's."
    steps:
      plan on paper: [17, "The idea is too big. Ask for one thing to do, one way to win and one way to lose."]
      open a starter: [21, "They press **Start** in the guide, where there is nothing to run. The guide's code fits only My game, so let only confident pupils choose another starter."]
      a way to win: [32, "A pasted line has no indent. They define `collect`, and never call it."]
      a way to lose: [40, "The danger lies on the hero, so the round ends at once."]
    exit: "What is the next step on your list, and how will you know that it works?"

  - topic: "Levels, a hero and a test"
    goals:
      - "keeps levels as data, in a list"
      - "paints a picture of pixels, and finds them in the code"
      - "tests a classmate's game, and reports exactly what happened"
    show: "Paint a wall into a map, and show that the letters in the cell change. Give out the play-test sheet. At minute 33, have everyone swap seats, finished or not."
    steps:
      three levels: [24, "They paint over the `H`, and the game stops at that level. A map with no `o` is won at once. The game stays on level 1 while they paint level 2."]
      paint your hero: [33, "A black hero is lost on the dark screen. Painting can take the whole period, so call time."]
      let a classmate test it: [40, "The author explains, or takes the keys. The sheet stays with the author."]
    exit: "What did your tester do that you did not expect?"

  - topic: "Improve it, and hand it in"
    goals:
      - "improves a program because of a test"
      - "adds an animation and a tune"
      - "writes a rule of their own as a function, and explains it"
    show: "Take one tester's note, and turn it into a change together. Ask for headphones, or a low volume. As you walk round, have each pupil explain their own rule: the rubric asks for that."
    steps:
      improve it: [12, "They add something new before they mend what was found."]
      animation and music: [22, "The copy is still called `STAND`. Nothing changes until they press **Restart**."]
      a rule of your own: [35, "This is the hardest step. The time limit is the easiest idea. A slower class may need a fourth period here."]
      test it again: [39, "They play, and write nothing down."]
      hand it in: [43, "`world.level` is still 2. **Hand in** is in the game's tab. Collect both sheets: Plan and Testing are marked from them."]
    exit: "What would you add with one more period?"
