"""comparisons.py FACTOR: how often words.c compares words, if its hash multiplies by FACTOR."""

import collections
import sys

factor = int(sys.argv[1])
lengths = collections.Counter()
first, later = 0, 0
for index in range(20000):
    number = index * 7919 % 20000
    letters = [ord("a") + number // 26**place % 26 for place in range(4)]
    bucket = sum(letter * factor ** (3 - place) for place, letter in enumerate(letters)) % 65536
    first += lengths[bucket]
    lengths[bucket] += 1
    later += lengths[bucket]
print(first + later * (300000 // 20000 - 1))
