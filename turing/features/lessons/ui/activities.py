"""Each kind of activity that a lesson's file may name."""

from collections.abc import Callable

from turing.features.lessons.ui import (
    counting,
    debating,
    detecting,
    experimenting,
    talking,
    wording,
)
from turing.features.lessons.ui.desk import Desk

ACTIVITIES: dict[str, Callable[[Desk], None]] = {
    "interview": talking.interview,
    "eliza-talk": talking.eliza_talk,
    "eliza-break": talking.eliza_break,
    "eliza-trace": talking.eliza_trace,
    "eliza-rules": talking.eliza_rules,
    "ngram-count": wording.ngram_count,
    "ngram-write": wording.ngram_write,
    "first-word": wording.first_word,
    "next-odds": experimenting.next_odds,
    "temperature": experimenting.temperature,
    "one-trick": experimenting.switch_one_trick,
    "other-luck": experimenting.other_luck,
    "both-orders": experimenting.both_orders,
    "own-lines": detecting.own_lines,
    "measure-games": detecting.measure_games,
    "detector": detecting.build_detector,
    "careful-lines": detecting.careful_lines,
    "debate": debating.debate,
    "timed-sum": counting.timed_sum,
    "readings": counting.readings,
    "lucky-contests": counting.lucky_contests,
    "more-judges": counting.more_judges,
    "own-result": counting.own_result,
}
