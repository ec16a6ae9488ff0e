"""The game's objects to saved bytes and back, through the records, so that no rename alters the format."""

from typing import TypeVar

import msgspec
import numpy as np

from bayes_arcade.core.inference.nodes import Network
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.play.case import Case, Question
from bayes_arcade.core.play.review import Review
from bayes_arcade.core.storage import migrations, records

T = TypeVar("T")
R = TypeVar("R", bound=records.Record)


def pack_case(case: Case) -> bytes:
    """A round's set-up, as it is stored."""
    return msgspec.msgpack.encode(_case_record(case))


def pack_scenario(scenario: Scenario) -> bytes:
    """Two scenarios are the same if these bytes are."""
    return msgspec.msgpack.encode(_scenario_record(scenario))


def pack_review(review: Review) -> bytes:
    """A round's debrief, as it is stored."""
    return msgspec.msgpack.encode(_as(records.ReviewRecord, {**vars(review), "version": records.VERSION}))


def unpack_case(packed: bytes) -> Case:
    """From any released version. Raises ValueError if it is not sound."""
    return _case(_record(packed, records.CaseRecord, migrations.CASE_STEPS))


def unpack_review(packed: bytes) -> Review:
    """From any released version. Raises ValueError if it is not sound."""
    return _as(Review, _record(packed, records.ReviewRecord, migrations.REVIEW_STEPS))


def _record(packed: bytes, kind: type[R], steps: migrations.Steps) -> R:
    try:
        return msgspec.convert(migrations.upgraded(msgspec.msgpack.decode(packed, type=dict), steps), kind)
    except (msgspec.MsgspecError, LookupError, TypeError) as error:
        raise ValueError(error) from None


def _as(kind: type[T], value: object) -> T:
    """By the names of its fields."""
    return msgspec.convert(value, kind, from_attributes=True)


def _test_record(test: Test) -> records.TestRecord:
    return records.TestRecord(
        name=test.name,
        outcomes=test.outcomes,
        log_chances=test.log_chances.tolist(),
        cost=test.cost,
        once=test.once,
        hours=test.hours,
        after=test.after,
    )


def _test(record: records.TestRecord) -> Test:
    return Test(
        name=record.name,
        outcomes=record.outcomes,
        log_chances=np.array(record.log_chances, dtype=float),
        cost=record.cost,
        once=record.once,
        hours=record.hours,
        after=record.after,
    )


def _scenario_record(scenario: Scenario) -> records.ScenarioRecord:
    return records.ScenarioRecord(
        title=scenario.title,
        hypotheses=scenario.hypotheses,
        log_prior=scenario.log_prior.tolist(),
        tests=tuple(map(_test_record, scenario.tests)),
        story=scenario.story,
        payoffs={name: one.tolist() for name, one in scenario.payoffs.items()},
        limit=scenario.limit,
        sums=scenario.sums,
        forecast=scenario.forecast,
        hours=scenario.hours,
        network=msgspec.convert(scenario.network, records.NetworkRecord | None, from_attributes=True),
        worlds=scenario.worlds,
    )


def _scenario(record: records.ScenarioRecord) -> Scenario:
    return Scenario(
        title=record.title,
        hypotheses=record.hypotheses,
        log_prior=np.array(record.log_prior, dtype=float),
        tests=tuple(map(_test, record.tests)),
        story=record.story,
        payoffs={name: np.array(one, dtype=float) for name, one in record.payoffs.items()},
        limit=record.limit,
        sums=record.sums,
        forecast=record.forecast,
        hours=record.hours,
        network=msgspec.convert(record.network, Network | None, from_attributes=True),
        worlds=record.worlds,
    )


def _case_record(case: Case) -> records.CaseRecord:
    return records.CaseRecord(
        version=records.VERSION,
        game=case.game,
        scenario=_scenario_record(case.scenario),
        story=case.story,
        truth=case.truth,
        given=case.given,
        shown=case.shown,
        deck=case.deck,
        questions=tuple(_as(records.QuestionRecord, one) for one in case.questions),
        live=case.live,
        ask=case.ask,
        ask_after=case.ask_after,
        about_call=case.about_call,
        noun=case.noun,
        negatives=case.negatives,
        lures=case.lures,
        help=case.help,
        pans=case.pans,
        is_warm_up=case.is_warm_up,
        props=case.props,
    )


def _case(record: records.CaseRecord) -> Case:
    return Case(
        game=record.game,
        scenario=_scenario(record.scenario),
        story=record.story,
        truth=record.truth,
        given=record.given,
        shown=record.shown,
        deck=record.deck,
        questions=tuple(_as(Question, one) for one in record.questions),
        live=record.live,
        ask=record.ask,
        ask_after=record.ask_after,
        about_call=record.about_call,
        noun=record.noun,
        negatives=record.negatives,
        lures=record.lures,
        help=record.help,
        pans=record.pans,
        is_warm_up=record.is_warm_up,
        props=record.props,
    )
