"""Versions that a student lets their classmates read and copy."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, or_, select

from turing.classroom.experiments.wording import check_for_others, own_words
from turing.classroom.filter import filter_of
from turing.classroom.moves import Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.features.lab import contest, own_bots
from turing.features.lab.tables import EntryRow, OwnBotRow, Status, VersionRow
from turing.store.tables import Standing, StudentRow


@dataclass(frozen=True)
class Share(Move[None]):
    """Of each bot, one version is shared at most."""

    version_id: int

    is_public = True

    def check(self, school: School, student: StudentRow) -> None:
        with school.store.read() as session:
            source = own_bots.own_version(session, student, self.version_id).source
        check_for_others(school, student, source)

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        version = own_bots.own_version(session, student, self.version_id)
        contest.refuse_if_sent_back(session, version.id)
        for each in session.exec(select(VersionRow).filter_by(bot_id=version.bot_id)):
            each.shared = each is version


@dataclass(frozen=True)
class StopSharing(Move[None]):
    version_id: int

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        own_bots.own_version(session, student, self.version_id).shared = False


def shared_in(session: Session, class_id: int) -> Sequence[tuple[VersionRow, StudentRow]]:
    """Those that reach classmates with no approval: shared, or played in a challenge."""
    query = select(VersionRow, StudentRow).select_from(VersionRow).join(OwnBotRow).join(StudentRow)
    sent_back = select(EntryRow.version_id).filter_by(status=Status.SENT_BACK)
    out = or_(col(VersionRow.shared), col(VersionRow.challenger_id).is_not(None))
    ours = query.where(out, col(VersionRow.id).not_in(sent_back), StudentRow.class_id == class_id)
    return session.exec(ours.order_by(col(VersionRow.id).desc())).all()


def on_offer(learner: Learner) -> dict[int, str]:
    """The titles of classmates' shared versions, by id. Their authors stay unnamed."""
    me = learner.student
    rules = filter_of(learner.school, me.class_id)
    with learner.school.store.read() as session:
        return {
            version.id: version.title
            for version, author in shared_in(session, me.class_id)
            if version.shared and author.id != me.id
            if author.standing is Standing.MEMBER and not author.muted
            if all(rules.shown(line) == line for line in own_words(version.source))
        }


def fork(learner: Learner, version_id: int) -> int:
    """A new bot of one's own, from a shared version or from one of one's own."""
    with learner.school.store.read() as session:
        if version_id not in on_offer(learner):
            source = own_bots.own_version(session, learner.student, version_id).source
        else:
            source = session.get_one(VersionRow, version_id).source
    return own_bots.create(learner, source)


def all_shared(teacher: Teacher) -> Sequence[tuple[VersionRow, StudentRow]]:
    with teacher.school.store.read() as session:
        return shared_in(session, teacher.class_id)


def take_down(teacher: Teacher, version_id: int) -> None:
    with teacher.writing() as session:
        for version, author in shared_in(session, teacher.class_id):
            if version.id == version_id:
                contest.turn_down(
                    teacher.school, session, version, author, "Classmates can no longer meet it."
                )
