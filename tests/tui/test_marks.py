"""What can be assigned, and marks that neither luck nor a neighbour can earn."""

import csv
import io
import random
import re
import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bayes_arcade.core.casebook.shelf import path_of
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.library import TEMPLATE, shipped
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.player import Player
from bayes_arcade.core.session import Step
from bayes_arcade.core.storage.store import Store
from bayes_arcade.tui.classroom import marking
from bayes_arcade.tui.classroom.planning import plan
from bayes_arcade.tui.classroom.roster import Roster, Student, is_name, key_of
from tests.support import classroom
from tests.support.driving import PROGRAM, Game
from tests.support.history import perfect, random_move, thoughtless

EVERY_KIND = "die:2,mammogram,bank,case,pump.toml,case:mine.toml"


@pytest.fixture(autouse=True)
def files(home):
    home.mkdir()
    shutil.copy(TEMPLATE, "pump.toml")
    Path("mine.toml").write_text(re.sub("title = .*", 'title = "Mine"', path_of("will").read_text()))


def set_lesson(assign, seed=None, **options):
    planned = plan(Roster(), None, assign, seed, **options)
    Roster().keep_lesson(planned.lesson)
    return planned


def as_student(name):
    Roster().keep(Student(name))
    return Player(Store(Roster().store_path(name)), marking.for_student(Roster().lesson(), key_of(name)))


def do(name, choose=perfect, tasks=1, rounds=99):
    """Whatever the home screen offers."""
    player, rng, matches = as_student(name), random.Random(name), []
    with closing(player.store):
        for _ in range(tasks):
            session = player.carry_on()
            assert session.counts
            while (
                session.step in (Step.MOVE, Step.REVIEW, Step.DEBRIEF) and len(session.match.reviews) < rounds
            ):
                if session.step is Step.MOVE:
                    session.move(choose(session.match.round, rng))
                elif session.step is Step.REVIEW:
                    session.finish_round(session.review())
                else:
                    session.go_on()
            matches.append(session.match)
    return matches


def book(run, options=""):
    return {
        row.pop("student"): row
        for row in csv.DictReader(io.StringIO(run(f"report --gradebook {options}").out))
    }


@pytest.mark.parametrize("marked", [False, True])
def test_every_kind_of_task_is_offered_in_turn_and_perfect_play_earns_100_whatever_the_luck(run, marked):
    set_lesson(EVERY_KIND, marked=marked)
    for name in ("Ana", "Björn"):
        assert [match.level.game for match in do(name, tasks=6)] == [
            "die",
            "story",
            "case",
            "mystery",
            "file",
            "case",
        ]
    do("idle", thoughtless, tasks=2)
    Roster().keep(Student("absent"))
    marks = book(run)
    assert marks["Ana"] == marks["Björn"] == dict.fromkeys(EVERY_KIND.split(","), "100.0")
    assert float(marks["idle"]["die:2"]) < 40 and marks["idle"]["bank"] == "" == marks["absent"]["die:2"]
    rows = list(csv.DictReader(io.StringIO(run("report --csv").out)))
    lucks = [[row["luck"] for row in rows if row["student"] == name] for name in ("Ana", "Björn")]
    assert (lucks[0] != lucks[1]) == marked
    assert abs((datetime.now(UTC) - datetime.fromisoformat(rows[0]["finished"])).total_seconds()) < 600
    assert "Hidden " not in run("report --csv").out + run("report").out


def test_a_mark_follows_the_documented_rule_and_leaves_out_what_a_neighbour_could_pass_on(run):
    notes = set_lesson("brunch:1,taxi", marked=True).notes
    assert "brunch:1, rounds 1, 2 and 3" in notes[0] and "taxi is the same for everyone" in notes[1]
    (match,) = do("part", random_move, rounds=6)
    expected = sum(max(0, 100 - 5 * review.ledger.shortfall) for review in match.reviews[3:]) / 5
    assert float(book(run)["part"]["brunch:1"]) == pytest.approx(expected, abs=0.05)
    (neighbour,) = do("neighbour")
    copied = iter(move for round_ in neighbour.rounds for move in round_.moves if move.kind == "answer")
    do("copier", lambda round_, rng: next(copied) if round_.question else Move("see"))
    assert float(book(run)["copier"]["brunch:1"]) < 80
    errors = " ".join(run("report").out.split())
    assert (
        "errors answers" in errors
        and "brunch:1 round 4 3 " in errors
        and "round 2" not in errors.partition("errors")[2]
    )


def test_a_paid_hint_costs_only_its_own_round_and_the_student_sees_the_teachers_mark(run):
    def with_four_hints(round_, rng):
        if len(hinted) < 4 and round_.case not in hinted and not round_.case.is_warm_up:
            hinted.append(round_.case)
            return Move("hint")
        return perfect(round_, rng)

    hinted = []
    set_lesson("brunch:1")
    do("Hal", with_four_hints)
    assert book(run)["Hal"]["brunch:1"] == f"{600 / 7:.1f}"
    player = as_student("Hal")
    assert player.resume(1).standing == "mark 86%"
    player.store.close()


def test_a_student_is_told_which_rounds_are_marked(run):
    set_lesson("brunch:1", marked=True)
    told = []
    for rounds in (3, 4, 8):
        do("Mia", random_move, rounds=rounds)
        with closing((player := as_student("Mia")).store):
            told.append(player.resume(1).standing)
    assert told == ["not marked", "for marks", f"mark {float(book(run)['Mia']['brunch:1']):.0f}%"]


def test_a_resit_stays_marked_until_the_teacher_says_otherwise():
    set_lesson("die:2", marked=True)
    resit = set_lesson("die:2", "resit")
    assert resit.lesson.is_marked and "--no-marked" in resit.notes[0]
    practice = set_lesson("die:2", marked=False)
    assert not practice.lesson.is_marked and "Not for marks this time: die:2" in practice.notes[-1]
    assert set_lesson("die:2", "resit").lesson.is_marked


def test_a_hidden_seed_is_each_students_own_and_cannot_be_had_from_the_lessons():
    first = set_lesson("die:2", "maple", marked=True).lesson
    seeds = [first.assignment(key_of(name)).tasks[0].seed for name in ("José", "JOSE", "Ana")]
    assert seeds[0] == seeds[1] != seeds[2] and set_lesson(None).lesson == first
    shutil.rmtree(Roster().folder)
    assert set_lesson("die:2", "maple", marked=True).lesson.assignment("jose").tasks[0].seed not in seeds


@pytest.mark.parametrize("task", ["hand:1", "bank"])
def test_a_marked_match_shows_no_seed_and_gives_no_hint(task, run):
    set_lesson(task, marked=True)
    game = Game(size=(160, 48), assignment=Roster().lesson().assignment("ana"), student="Ana")
    secret, shown = (
        game.player.assignment.tasks[0].seed.split()[1][:6],
        [game.press("enter space space space h")],
    )
    assert "for marks" in game.text and "hint" not in game.text.lower()
    with pytest.raises(InputError, match="no hints"):
        game.screen.session.move(Move("hint"))
    for key in ["right", "enter", "c"] * 40:
        if "Weigh the evidence" not in game.text:
            shown.append(game.press(key))
    shown += [game.press("p left"), *game.visit.parting]
    assert "hidden" in shown[-1 - len(game.visit.parting)] and not any(secret in text for text in shown)


async def test_a_marked_lesson_in_line_mode(home):
    with classroom.serving(PROGRAM, home, "--assign", "pump.toml,hand:1", "--marked") as server:
        async with await classroom.connect(server, "reader") as connection:
            said = (await connection.run(input="lessons\n2\nhint\n", timeout=20)).stdout
    assert "Seed hidden." in said and "Error: This match is for marks" in said and ", or hint" not in said


def test_a_file_is_copied_into_the_lesson_so_that_an_edit_changes_nobodys_round():
    original = Path("pump.toml").read_text()
    set_lesson("pump.toml")
    Path("pump.toml").write_text(fixed := original + "# mended before class\n")
    assert set_lesson("./pump.toml").lesson.assignment().tasks[0].source == fixed
    do("early", rounds=1)
    Path("pump.toml").write_text(later := original + "# edited in class\n")
    planned = set_lesson("pump.toml")
    assert planned.lesson.assignment().tasks[0].source == fixed and "has changed" in planned.notes[0]
    assignment = set_lesson("pump.toml", "afresh").lesson.assignment()
    assert (assignment.tasks[0].source, assignment.earlier[0].source) == (later, fixed)
    Path("pump.toml").unlink()
    assert set_lesson(None, "again").lesson.assignment().tasks[0].source == later


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--assign die:2,mamogram", 'did you mean "mammogram"'),
        ("--assign lost.toml", "lost.toml: cannot read"),
        ("--assign broken.toml", "broken.toml"),
        ("--assign pump.toml,twin.toml", "same title"),
        ("--assign heavy.toml", "too large"),
        ("--assign die:9", "--assign"),
        ("--marked", "what is to be marked"),
    ],
)
def test_what_cannot_be_set_is_refused_at_the_start(refusal, options, words):
    shutil.copy("pump.toml", "twin.toml")
    Path("broken.toml").write_text(shipped()["taxi"].read_text().replace("[prior]", "[priors]"))
    test = (
        '[[test]]\nname = "t{}"\noutcomes = ["y", "n"]\ncost = 0.01\nchances.a = [0.{}]\nchances.b = [0.{}]'
    )
    tests = (test.format(one, 51 + one, 47 - 2 * one) for one in range(9))
    Path("heavy.toml").write_text(
        "\n".join(
            [
                'title = "x"\nlimit = 12\n[prior]\na = 1\nb = 1',
                "[payoffs]\nx = { a = 9, b = 0 }\ny = { a = 0, b = 9 }",
                *tests,
            ]
        )
    )
    assert words in refusal(f"serve --port 0 {options}") and Roster().lesson() is None


def test_an_earlier_lesson_stays_open_and_keeps_its_own_report(run, refusal):
    set_lesson("coin:1,pump.toml", "week1", marked=True)
    set_lesson("taxi")
    assert not Roster().lesson().is_marked and "for marks" in refusal("serve --seed week1 --no-marked")
    do("absent")
    game = Game(Store(Roster().store_path("absent")), assignment=Roster().lesson().assignment("absent"))
    assert "Catch up: Suspect coin" in game.text
    assert re.search("done .*today.*(to do .*lesson week1, for marks.*){2}", game.press("a"), re.DOTALL)
    assert "for marks" in game.press("down down enter")
    Game.running.pop().close()
    do("absent", tasks=2)
    assert book(run) == {"absent": {"taxi": "100.0"}}
    for earlier in ("--seed week1", run("report").out.splitlines()[-1].removeprefix("bayes-arcade report")):
        assert book(run, earlier) == {"absent": {"coin:1": "100.0", "pump.toml": "100.0"}}


def test_practice_before_or_after_a_marked_lesson_earns_nothing_in_it(run):
    set_lesson("hand:1")
    do("keen")
    set_lesson("hand:1", marked=True)
    assert book(run) == {"keen": {"hand:1": ""}}
    do("keen", thoughtless)
    before = book(run)
    set_lesson("die:1")
    set_lesson("hand:1", marked=True)
    player = as_student("keen")
    assert not player.start_task(player.assignment.tasks[0]).counts and book(run) == before


def test_a_report_finds_each_task_on_its_own_seed(run, refusal):
    set_lesson(None, "open")
    set_lesson("coin:1", "autumn")
    do("Alexander.Weißmüller", thoughtless)
    first = book(run)
    set_lesson(None, "resit")
    do("Alexander.Weißmüller")
    set_lesson("taxi", "autumn")
    set_lesson("pump.toml", marked=True)
    do("Alexander.Weißmüller")
    assert first and book(run, "--assign coin:1 --seed autumn") == first
    assert book(run, "--assign coin:1,pump.toml") == {
        "Alexander.Weißmüller": {"coin:1": "100.0", "pump.toml": "100.0"}
    }
    assert run("report --seed open").status == 0 and "autumn" in refusal("report --seed autum")


def test_a_marked_lesson_that_is_added_to_stays_marked_and_its_tasks_count_however_they_are_opened():
    first = set_lesson("orchid,case", marked=True).lesson
    assert set_lesson("orchid,case,taxi").lesson.seed == first.seed
    player = as_student("ana")
    assert all(
        one.is_marked
        for one in (player.start_written("orchid"), player.start_mystery(), player.start_story("taxi"))
    )
    set_lesson("die:1")
    assert "Set before" in set_lesson("orchid", marked=True).notes[0]


def test_every_level_has_rounds_to_mark():
    for task in set_lesson("brunch,die,hand,court,coin", marked=True).lesson.assignment().tasks:
        assert len(marking.marked_rounds(task, is_marked=True)) >= task.level.rounds - 3


def test_names():
    assert all(map(is_name, ["j.r.smith", "Zoë", "Łukasz", "李明", "प्रिया", "-close"]))
    assert not any(map(is_name, ["..", ".a", "a/b", "a b", "x", "a\u202eb", "\u0301\u0301", "a\n", "‥"]))
    assert len({key_of(name) for name in ("Zoë", "ZOE\u0308", "zoe", "Ｚｏë")}) == 1
