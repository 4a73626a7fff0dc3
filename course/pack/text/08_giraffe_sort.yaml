exercises:
  Which giraffe?: basics reading
  The lost giraffe: testing
  The tallest: linear steps
  Counting with range: basics reading
  Where is the shortest?: linear
  Selection sort: selection steps
  Is it in order?: basics
  From shortest to tallest: linear
  A loop in a loop: basics reading
  Bubble sort: sorting steps
  Insertion sort: sorting steps logic
  How much work?: cost
  Turn the row round: basics
  Stop in time: sorting cost
  Find a giraffe: halving

periods:
  - topic: "The smallest item, and selection sort"
    goals:
      - "tells an item from its index, and swaps two items"
      - "finds the smallest and the largest item"
      - "builds selection sort from two functions"
    show: "Ask how to swap the drinks in two full cups. Then lay six cards face down. Turning only two at a time, find the lowest, and swap it to the front. Repeat with the rest."
    stumbles:
      The lost giraffe: "They only exchange the two lines. Remind them of the third cup."
      Counting with range: "They include the end of the `range`."
      Where is the shortest?: "They compare a height with an index, or start at 0 and not at `first`."
      Selection sort: "It cannot work until `swap` and `shortest` do."
    exit: |
      row = [40, 10, 30]
      row[0] = row[1]
      row[1] = row[0]
      print(row)

  - topic: "Bubble sort, insertion sort and their cost"
    goals:
      - "traces and writes nested loops"
      - "programs bubble sort and insertion sort from a list of steps"
      - "compares sorts by their comparisons and swaps"
    show: "Give five pupils a number each, and do one walk of bubble sort. Ask who is now surely in place. Near the end, take bets, and press **RACE** on a finished notebook."
    stumbles:
      A loop in a loop: "They move both loops on together."
      Bubble sort: "`row[i + 1]` runs off the end, or there is only one walk."
      Insertion sort: "`place` never goes down. Or it gets to 0, and index -1 quietly reads the last item."
    exit: |
      count = 0
      for i in range(4):
          for j in range(i):
              count = count + 1
      print(count)

sheet:
  - trace: |
      row = [50, 20, 60, 10, 30]
      for i in range(len(row) - 1):
          if row[i] > row[i + 1]:
              spare = row[i]
              row[i] = row[i + 1]
              row[i + 1] = spare
          print(row)
  - order: |
      row = [30, 10, 20]
      spare = row[0]
      row[0] = row[2]
      row[2] = spare
      print(row)
  - aim: "The program must print the index of the tallest giraffe."
    mend: |
      row = [20, 70, 40, 30]
      best = 0
      for i in range(len(row)):
          if row[i] > row[best]:
              best = i
      print(best)
    bug: ["row[best]", best]
