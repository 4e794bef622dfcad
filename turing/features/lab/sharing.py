"""Versions that a student lets their classmates read and copy."""

from collections.abc import Sequence

from sqlmodel import Session, col, select, update

from turing.classroom.experiments.wording import check_for_others, own_words
from turing.classroom.people.classes import changing, teachers_class
from turing.classroom.people.devices import require_member
from turing.classroom.results.releases import Rules, rules_of
from turing.classroom.school import School
from turing.features.lab import contest, own_bots
from turing.features.lab.tables import OwnBotRow, VersionRow
from turing.store.tables import Standing, StudentRow


def share(school: School, device: str, version_id: int, shared: bool = True) -> None:
    """Of each bot, one version is shared at most."""
    with school.store.read() as session:
        version = own_bots.own_version(school, session, device, version_id)
    if shared:
        check_for_others(school, require_member(school, device), version.source)
    with own_bots.changing(school, device, version.bot_id) as (session, bot):
        if shared:
            contest.refuse_if_sent_back(session, version_id)
        chosen = (col(VersionRow.id) == version_id) if shared else False
        session.exec(update(VersionRow).filter_by(bot_id=bot.id).values(shared=chosen))


def shared_in(session: Session, class_id: int) -> Sequence[tuple[VersionRow, StudentRow]]:
    query = select(VersionRow, StudentRow).select_from(VersionRow).join(OwnBotRow).join(StudentRow)
    ours = query.where(col(VersionRow.shared), StudentRow.class_id == class_id)
    return session.exec(ours.order_by(col(VersionRow.id).desc())).all()


def on_offer(school: School, device: str) -> dict[int, str]:
    """The titles of classmates' shared versions, by id. Their authors stay unnamed."""
    me = require_member(school, device)
    rules = rules_of(school, me.class_id)
    with school.store.read() as session:
        return {
            version.id: version.title
            for version, author in shared_in(session, me.class_id)
            if author.id != me.id and author.standing is Standing.MEMBER and not author.muted
            if school.store.recall(is_fit, (rules, version.source))
        }


def is_fit(_: Session, key: tuple[Rules, str]) -> bool:
    """Shaped as a query so that the store remembers it, and forgets it when text is deleted."""
    rules, source = key
    return all(rules.fit(line) == line for line in own_words(source))


def fork(school: School, device: str, version_id: int) -> int:
    """A new bot of one's own, from a shared version or from one of one's own."""
    with school.store.read() as session:
        if version_id not in on_offer(school, device):
            source = own_bots.own_version(school, session, device, version_id).source
        else:
            source = session.get_one(VersionRow, version_id).source
    return own_bots.create(school, device, source)


def all_shared(
    school: School, device: str, class_id: int
) -> Sequence[tuple[VersionRow, StudentRow]]:
    teachers_class(school, device, class_id)
    with school.store.read() as session:
        return shared_in(session, class_id)


def take_down(school: School, device: str, class_id: int, version_id: int) -> None:
    with changing(school, device, class_id) as (session, _):
        for version, author in shared_in(session, class_id):
            if version.id == version_id:
                contest.turn_down(school, session, version, author, "It is no longer shared.")
