# Model-labelled. Each topic's requirements in each of the curricula below, in their order.
topics:
  basics: [II.1, II.1, "3"]
  logic: [II.1, II.1, 3 4]
  booleans: [I.3 II.1, II.1, 3 4]
  model: [II.1, II.1, 1 3]
  steering: [II.1 II.2, II.1, "3"]
  steps: [I.1, I.1, ""]
  reading: ["", I.4, ""]
  testing: [II.1, I.5 II.1, "3"]
  linear: [I.2b II.1, I.2 II.1, 2 3]
  halving: [II.1, I.3 II.1, 2 3]
  selection: [I.2b II.1, I.2 II.1, 2 3]
  sorting: [II.1, I.2c II.1, 2 3]
  cost: ["", I.4, "2"]
  numbers: [I.2a II.1, I.2 II.1, "3"]
  euclid: [I.2a II.1, I.2 II.1, 2 3]
  primes: [I.2a II.1, I.2a II.1, "3"]
  binary: [I.3 II.1, I.2a II.1, 3 4]
  sequence: [II.1, I.2e II.1, "3"]
  recursion: [II.1, I.3 II.1, "3"]
  cipher: [II.1, I.2b II.1, "3"]
  pattern: [II.1, I.2b II.1, 2 3]

curricula:
  - title: "Poland: primary school, classes 7 and 8"
    short: "Poland, 7–8"
    source: "Regulation of the Minister of Education of 28 June 2024 (Dz.U. 2024 poz. 996), annex 1, Informatyka, classes VII and VIII. That section was read in full, in an unofficial copy: github.com/legalize-dev/legalize-pl, file pl/DU-2024-996.md. The copy has lost the headings I to V, so they were inferred from the order. Later acts were not read, among them the new curriculum of 2026 (Dz.U. 2026 poz. 378). Check which applies to your class."
    requirements:
      - code: I.1
        asks: "Stating a problem's data and results, and setting out an algorithm's steps"
        lacks: "Only in the project do pupils list steps of their own. They write no specification of data and results."
      - code: I.2a
        asks: "Divisibility, a number's digits, Euclid's algorithm"
        lacks: "Euclid's algorithm is written with remainders only, not with subtraction."
      - code: I.2b
        asks: "Searching unsorted data, and selection sort"
      - code: I.3
        asks: "How a computer holds truth values, numbers, characters and text"
        lacks: "ASCII codes, and how text is stored."
      - code: II.1
        asks: "Writing and testing programs with input and output, expressions, conditions, loops, functions, variables and arrays"
        lacks: "The checks choose the test data. Only in the project do pupils test by themselves."
      - code: II.2
        asks: "Controlling a robot, or an object on the screen"
      - code: II.3–5
        asks: "Documents, media, spreadsheets, presentations, web pages, printing, searching the web"
      - code: III–V
        asks: "Networks, devices and terminology; teamwork and judging sources; ethics and licences"

  - title: "Poland: liceum and technikum, basic level"
    short: "Poland, liceum"
    source: "Regulation of 30 January 2018 (Dz.U. 2018 poz. 467), annex 1, Informatyka, from the start of section I to the start of IV, in the same unofficial copy (pl/DU-2018-467.md). **This is the wording of 2018.** Dz.U. 2024 poz. 1019 replaced it, and that annex could not be read. Points may since have been renumbered or dropped: check each against the current text before you cite it."
    requirements:
      - code: I.1
        asks: "Planning a solution, from the problem to a tested program"
        lacks: "Only in the project do pupils choose the problem and plan its solution."
      - code: I.2
        asks: "Using the algorithms of primary school"
      - code: I.2a
        asks: "Testing for primes, changing base, fractions with GCD and LCM"
        lacks: "Fractions, the LCM, and bases other than 2 and 10."
      - code: I.2b
        asks: "Comparing texts, naive pattern search, Caesar's and transposition ciphers"
        lacks: "The transposition cipher, and the alphabetical order of texts."
      - code: I.2c
        asks: "Insertion sort and bubble sort"
      - code: I.2d
        asks: "Giving change in the fewest coins"
      - code: I.2e
        asks: "Terms of a sequence, such as Fibonacci's, by a loop and by recursion"
        lacks: "A sequence by recursion."
      - code: I.3
        asks: "Subproblems, halving, greedy methods, recursion"
        lacks: "Greedy methods. Recursion is only an extra."
      - code: I.4
        asks: "Comparing algorithms, and analysing given code"
      - code: I.5
        asks: "Checking an algorithm on sample data"
      - code: II.1
        asks: "Programming with input and output, expressions, conditions, loops and functions"
        lacks: "The checks choose the test data. Only in the project do pupils test by themselves."
      - code: II.2–4
        asks: "Choosing tools, robotics, graphics, documents, spreadsheets, databases, presentations, the web"
      - code: III–V
        asks: "Devices and networks, and the remaining sections"

  - title: "England: key stage 3"
    short: "England, KS3"
    source: "Department for Education, National curriculum in England: computing programmes of study, published 11 September 2013. The opening was read in a stored copy of its gov.uk page, and all of key stage 3 in a copy at primarycurriculum.me.uk/ks3/computing. Its nine points have no numbers, so these are in its order."
    requirements:
      - code: "1"
        asks: "Models of the state and behaviour of real things"
        lacks: "Pupils change given models. They do not design or evaluate one."
      - code: "2"
        asks: "Key algorithms, and comparing them"
      - code: "3"
        asks: "Programming in two languages, with data structures and functions"
        lacks: "A second language."
      - code: "4"
        asks: "Boolean logic, and binary numbers"
        lacks: "Circuits, and binary addition."
      - code: "5"
        asks: "Hardware, software, and how systems communicate"
      - code: "6"
        asks: "How instructions are run, and how text, sound and pictures are stored as bits"
      - code: 7–9
        asks: "Projects across applications, digital work for an audience, and safety online"
        lacks: "The project makes a game for an audience, in one application. The rest is not covered."
