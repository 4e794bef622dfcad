"""The corner of every page of the teacher's. Any of them may be projected, so it says no more
than where to look.
"""

from turing.classroom.filter import trouble
from turing.classroom.people import classes
from turing.classroom.play import proposals
from turing.classroom.safeguarding import inbox
from turing.classroom.safeguarding.notices import notice_for
from turing.store.queries import own_learner_id
from turing.store.tables import Standing
from turing.ui import visit
from turing.ui.widgets import polling, show


@polling(2)
def bell(for_the_room: bool) -> None:
    """On a page that the whole room watches, even a count that goes up would say too much."""
    teacher = visit.teacher()
    school = teacher.school
    everyone = classes.roster(teacher) if teacher.class_id else []
    show(
        "bell",
        sign=inbox.sign(teacher),
        for_the_room=for_the_room,
        alerts=inbox.waiting(teacher)[0],
        pending=sum(each.student.standing is Standing.PENDING for each in everyone),
        games=proposals.count_waiting(teacher),
        trouble=trouble(),
    )
    if text := notice_for(school, school.store.recall(own_learner_id) or 0):
        show("own_notice", text=text)
