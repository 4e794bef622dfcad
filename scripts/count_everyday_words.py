"""Write turing/safety/everyday.txt: the words that careful writers leave without a capital.

TURING_TEST_DATA=... python -m scripts.count_everyday_words
"""

import re
import textwrap
from collections import Counter

from benchmarks import filter_data as data
from turing.safety.names import EVERYDAY_FILE
from turing.safety.rules import broken_rule

parts = ("fit", "tune", "test")
texts = [text for part in parts for text in data.chitchat(part) + data.fables(part)]
seen = Counter(
    word
    for text in texts
    if text[0].isupper()
    for word in re.findall(r"(?<=[a-z,] )[A-Za-z][a-z]{2,}\b(?!')", text)
)
everyday = sorted(
    word
    for word, times in seen.items()
    if word.islower() and times >= 3 and times > 2 * seen[word.title()] and not broken_rule(word)
)
EVERYDAY_FILE.write_text(textwrap.fill(" ".join(everyday), 1000) + "\n", encoding="utf-8")
