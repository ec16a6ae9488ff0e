"""The game's objects to saved bytes and back, field by field, so that a rename cannot alter the format."""

from typing import TypeVar

import msgspec
import numpy as np

from bayes_arcade.core.inference.nodes import Network
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.play.case import Case, Question
from bayes_arcade.core.play.questions import Mark
from bayes_arcade.core.play.review import Decision, Ledger, Review
from bayes_arcade.core.storage import migrations, records

R = TypeVar("R", bound=records.Record)


def pack_case(case: Case) -> bytes:
    """A round's set-up, as it is stored."""
    return msgspec.msgpack.encode(_case_record(case))


def pack_scenario(scenario: Scenario) -> bytes:
    """Two scenarios are the same if these bytes are."""
    return msgspec.msgpack.encode(_scenario_record(scenario))


def pack_review(review: Review) -> bytes:
    """A round's debrief, as it is stored."""
    return msgspec.msgpack.encode(_review_record(review))


def unpack_case(packed: bytes) -> Case:
    """From any released version. Raises ValueError if it is not sound."""
    return _case(_record(packed, records.CaseRecord, migrations.CASE_STEPS))


def unpack_review(packed: bytes) -> Review:
    """From any released version. Raises ValueError if it is not sound."""
    return _review(_record(packed, records.ReviewRecord, migrations.REVIEW_STEPS))


def _record(packed: bytes, kind: type[R], steps: migrations.Steps) -> R:
    try:
        return msgspec.convert(migrations.upgraded(msgspec.msgpack.decode(packed, type=dict), steps), kind)
    except (msgspec.MsgspecError, LookupError, TypeError) as error:
        raise ValueError(error) from None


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


def _question_record(question: Question) -> records.QuestionRecord:
    return records.QuestionRecord(
        kind=question.kind,
        prompt=question.prompt,
        after=question.after,
        exact=question.exact,
        why=question.why,
        about=question.about,
        prior=question.prior,
        lures=question.lures,
        options=question.options,
        losses=question.losses,
        most=question.most,
        shares=question.shares,
        start=question.start,
        label=question.label,
    )


def _question(record: records.QuestionRecord) -> Question:
    return Question(
        kind=record.kind,
        prompt=record.prompt,
        after=record.after,
        exact=record.exact,
        why=record.why,
        about=record.about,
        prior=record.prior,
        lures=record.lures,
        options=record.options,
        losses=record.losses,
        most=record.most,
        shares=record.shares,
        start=record.start,
        label=record.label,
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
        questions=tuple(map(_question_record, case.questions)),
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
        questions=tuple(map(_question, record.questions)),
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


def _ledger_record(ledger: Ledger) -> records.LedgerRecord:
    return records.LedgerRecord(
        score=ledger.score,
        par=ledger.par,
        luck=ledger.luck,
        loss=ledger.loss,
        estimate_loss=ledger.estimate_loss,
        shortfall=ledger.shortfall,
    )


def _ledger(record: records.LedgerRecord) -> Ledger:
    return Ledger(
        score=record.score,
        par=record.par,
        luck=record.luck,
        loss=record.loss,
        estimate_loss=record.estimate_loss,
        shortfall=record.shortfall,
    )


def _decision_record(decision: Decision) -> records.DecisionRecord:
    return records.DecisionRecord(
        step=decision.step,
        move=decision.move,
        value=decision.value,
        best=decision.best,
        best_value=decision.best_value,
        grade=decision.grade,
        why=decision.why,
    )


def _decision(record: records.DecisionRecord) -> Decision:
    return Decision(
        step=record.step,
        move=record.move,
        value=record.value,
        best=record.best,
        best_value=record.best_value,
        grade=record.grade,
        why=record.why,
    )


def _mark_record(mark: Mark) -> records.MarkRecord:
    return records.MarkRecord(
        question=_question_record(mark.question), answer=mark.answer, loss=mark.loss, slip=mark.slip
    )


def _mark(record: records.MarkRecord) -> Mark:
    return Mark(question=_question(record.question), answer=record.answer, loss=record.loss, slip=record.slip)


def _review_record(review: Review) -> records.ReviewRecord:
    return records.ReviewRecord(
        version=records.VERSION,
        events=review.events,
        call=review.call,
        ledger=_ledger_record(review.ledger),
        decisions=tuple(map(_decision_record, review.decisions)),
        marks=tuple(map(_mark_record, review.marks)),
        sentence=review.sentence,
        assisted=review.assisted,
        perfect=review.perfect,
        bots={name: _ledger_record(one) for name, one in review.bots.items()},
    )


def _review(record: records.ReviewRecord) -> Review:
    return Review(
        events=record.events,
        call=record.call,
        ledger=_ledger(record.ledger),
        decisions=tuple(map(_decision, record.decisions)),
        marks=tuple(map(_mark, record.marks)),
        sentence=record.sentence,
        assisted=record.assisted,
        perfect=record.perfect,
        bots={name: _ledger(one) for name, one in record.bots.items()},
    )
