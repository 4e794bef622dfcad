"""Where the teacher wants the class: on a lesson's page, looking up, or wherever it likes."""

from turing.learning.unit.lessons import Beat, beat_at, find_lesson, lessons
from turing.store.tables import ClassRow

GAME_PAGE = "play"
# Both lapse, so that a laptop that was shut in mid-lesson holds nobody next week.
LED_SECONDS = 60 * 60
EYES_FRONT_SECONDS = 20 * 60


def led_beat(school_class: ClassRow, now: float) -> Beat | None:
    """What the class is on, while the teacher leads a lesson."""
    fresh = now < school_class.lesson_at + LED_SECONDS and not school_class.lobby
    return beat_at(school_class.lesson, school_class.lesson_step) if fresh else None


def is_eyes_front(school_class: ClassRow, now: float) -> bool:
    since = school_class.eyes_front_at
    return since is not None and now < since + EYES_FRONT_SECONDS


def led_page(school_class: ClassRow, now: float) -> str | None:
    """The page on which every student belongs. None if they may choose."""
    if not (beat := led_beat(school_class, now)):
        return None
    if beat.play or beat.shows != "slide" or school_class.lesson not in lessons():
        return GAME_PAGE
    return beat.page or "lessons"


def open_pages(school_class: ClassRow, now: float) -> list[str] | None:
    """The learners' pages to which students may go. None for all of them."""
    if page := led_page(school_class, now):
        return [] if page == GAME_PAGE else [page]
    if school_class.learning_open:
        return None
    if school_class.lesson not in lessons():
        return []
    steps = find_lesson(school_class.lesson).steps
    return ["lessons", *(page for step in steps for page, _ in step.links)]


def open_lessons(school_class: ClassRow) -> list[str]:
    return [key for key in lessons() if school_class.learning_open or key == school_class.lesson]
