# One entry for each part. Questions on lessons outside the short path come last.
- A:
    - lesson: 1
      trace: |
        a = 4
        b = a + 2 * 3
        print(a, b)
        a = b - a
        print(a, b)
        if a >= 6:
            b = b * 2
        print(a, b)
        if b < 20:
            a = 0
        else:
            a = a + 1
        print(a, b)
    - lesson: 2
      trace: |
        total = 0
        for size in [3, 8, 5, 9]:
            if size > 5:
                total += size
            print(size, total)
    - lesson: 3
      order: |
        total = 0
        for letter in "ANANAS":
            if letter == "A":
                total += 1
        print(total)
    - lesson: 5
      aim: "Each rock takes one life."
      mend: |
        lives = 5
        for thing in ["rock", "star", "rock"]:
            if thing == "rock":
                lives -= 1
        print(lives)
      bug: [lives -= 1, lives = -1]
    - lesson: 2
      aim: "The function must return how many numbers in the list are more than 10."
      write: |
        def count_big(sizes):
            total = 0
            for size in sizes:
                if size > 10:
                    total += 1
            return total
      calls: ["count_big([4, 12, 30])", "count_big([10, 2])"]
  B:
    - lesson: 1
      trace: |
        a = 3
        b = a + 4 * 2
        print(a, b)
        b = b - a
        print(a, b)
        if b > 8:
            a = a * 2
        else:
            a = a + 2
        print(a, b)
        if a <= 5:
            b = 1
        print(a, b)
    - lesson: 2
      trace: |
        total = 20
        for size in [2, 7, 4, 3]:
            if size < 4:
                total -= size
            print(size, total)
    - lesson: 3
      order: |
        total = 0
        for word in ["UFO", "ROBOT", "LASER"]:
            if len(word) > 3:
                total += 1
        print(total)
    - lesson: 5
      aim: "Each star gives 2 points."
      mend: |
        score = 0
        things = ["star", "rock", "star"]
        for thing in things:
            if thing == "star":
                score += 2
        print(score)
      bug: [score += 2, score = 2]
    - lesson: 2
      aim: "The function must return how many numbers in the list are less than 5."
      write: |
        def count_small(sizes):
            total = 0
            for size in sizes:
                if size < 5:
                    total += 1
            return total
      calls: ["count_small([4, 1, 9, 2])", "count_small([5, 8])"]

- A:
    - lesson: 7
      trace: |
        secret = 13
        low = 1
        high = 20
        middle = 0
        while middle != secret:
            middle = (low + high) // 2
            print(low, high, middle)
            if secret > middle:
                low = middle + 1
            else:
                high = middle - 1
    - lesson: 9
      order: |
        number = 2748
        while number > 10:
            number = number // 10
            print(number)
        print("Stop!")
    - lesson: 8
      aim: "The program must print the smallest height."
      mend: |
        row = [40, 20, 60]
        best = row[0]
        for height in row:
            if height < best:
                best = height
        print(best)
      bug: ["row[0]", "0"]
    - lesson: 9
      aim: "The function must return how many divisors the number has."
      write: |
        def count_divisors(number):
            total = 0
            for key in range(1, number + 1):
                if number % key == 0:
                    total = total + 1
            return total
      calls: [count_divisors(6), count_divisors(7)]
    - lesson: 8
      trace: |
        row = [4, 7, 2, 9, 5]
        for i in range(len(row) - 1):
            if row[i] > row[i + 1]:
                spare = row[i]
                row[i] = row[i + 1]
                row[i + 1] = spare
            print(row)
    - lesson: 10
      trace: |
        text = "KOKOS"
        count = 0
        for i in range(len(text) - 1):
            piece = text[i:i + 2]
            if piece == "KO":
                count = count + 1
            print(piece, count)
  B:
    - lesson: 7
      trace: |
        secret = 7
        low = 1
        high = 24
        middle = 0
        while middle != secret:
            middle = (low + high) // 2
            print(low, high, middle)
            if secret > middle:
                low = middle + 1
            else:
                high = middle - 1
    - lesson: 9
      order: |
        number = 13
        while number > 0:
            print(number % 2)
            number = number // 2
        print("Stop!")
    - lesson: 8
      aim: "The program must print the largest height."
      mend: |
        row = [30, 50, 70]
        best = row[0]
        for i in range(len(row)):
            if row[i] > best:
                best = row[i]
        print(best)
      bug: [len(row), len(row) - 1]
    - lesson: 9
      aim: "The function must return the sum of the number's divisors."
      write: |
        def add_divisors(number):
            total = 0
            for key in range(1, number + 1):
                if number % key == 0:
                    total = total + key
            return total
      calls: [add_divisors(6), add_divisors(7)]
    - lesson: 8
      trace: |
        row = [6, 1, 8, 3, 2]
        for i in range(len(row) - 1):
            if row[i] > row[i + 1]:
                spare = row[i]
                row[i] = row[i + 1]
                row[i + 1] = spare
            print(row)
    - lesson: 10
      trace: |
        text = "BANAN"
        count = 0
        for i in range(len(text) - 1):
            piece = text[i:i + 2]
            if piece == "AN":
                count = count + 1
            print(piece, count)
