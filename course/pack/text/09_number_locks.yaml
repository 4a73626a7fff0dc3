exercises:
  Share the coins: numbers reading
  Does it divide?: numbers
  Every third key: numbers steps
  All the divisors: numbers
  Digit by digit: numbers reading
  Add up the digits: numbers steps
  A number backwards: numbers
  Perfect numbers: numbers
  Is 9 a prime?: primes testing
  Pick the primes: primes
  Smaller and smaller: euclid reading
  Euclid's algorithm: euclid steps
  Into binary: binary
  Out of binary: binary
  Prime factors: primes
  Fibonacci numbers: sequence
  Euclid, with recursion: euclid recursion

periods:
  - topic: "Divisors and digits"
    goals:
      - "tests divisibility with `%`"
      - "builds a list in a loop"
      - "takes a number apart into its digits"
    show: "Share 14 counters among 4 pupils, and name the two results `//` and `%`. Open the first lock together. Then press **BIG**, and ask who would like to do that by hand."
    stumbles:
      Share the coins: "They read `%` as a percentage."
      Does it divide?: "`key` and `number` are the wrong way round."
      All the divisors: "The `range` starts at 0, which divides by zero, or stops short of the number itself."
      Add up the digits: "They cut the digit off before they add it, or never cut it off."
    exit: |
      number = 583
      print(number % 10, number // 10 % 10)

  - topic: "Primes, Euclid and binary"
    goals:
      - "explains when a test for primes may return its answer"
      - "programs Euclid's algorithm"
      - "writes a number in binary"
    show: "Cut squares off a paper rectangle of 30 by 12, until one fits exactly. Then give four pupils cards with 8, 4, 2 and 1, and have them show 13."
    stumbles:
      Is 9 a prime?: "Ask how many keys must be tried to say no, and how many to say yes."
      Euclid's algorithm: "They change `a` before they work out `rest`."
      Into binary: "With `append`, the bits come out backwards. 9 would hide that, so try 6."
      Euclid, with recursion: "The function calls itself, but does not `return` the result."
    exit: |
      bits = []
      number = 6
      while number > 0:
          bits.append(number % 2)
          number = number // 2
      print(bits)

sheet:
  - trace: |
      a = 78
      b = 30
      while b != 0:
          rest = a % b
          print(a, b, rest)
          a = b
          b = rest
  - order: |
      number = 905
      while number > 0:
          print(number % 10)
          number = number // 10
  - aim: "The program must list all the divisors of 10."
    mend: |
      number = 10
      found = []
      for key in range(1, number + 1):
          if number % key == 0:
              found.append(key)
      print(found)
    bug: [number + 1, number]
