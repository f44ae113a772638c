import os
import subprocess
import sys
from dataclasses import replace

import pygame

from editor.formats.loaded import Pack
from editor.ui.play import sounds
from editor.workspace.editing.pack_document import PackDocument
from tests.corpus import PUBLISHED, ROOT, drawn_level, level_of


def test_winning_the_published_example_leaves_it_unchanged(start):
    app = start(level_of(PUBLISHED))
    app.press("F3")
    app.walk(PUBLISHED["proof"]["route"])
    assert "You escaped! 74 moves, 6 kills" in app.text()
    app.press("Esc")
    assert (app.app.shell.mode, app.document.level) == ("edit", level_of(PUBLISHED))


def test_losing_undoing_and_restarting(start):
    app = start(drawn_level("@oooH"))
    app.press("F3", "A", "D", "D", "D", "D")
    assert "You died 3 moves, 3 kills" in app.text()
    app.press("Z")
    assert "You died" not in app.text()
    assert app.app.screen.playtest.run.end.health == 1
    app.press("R")
    assert app.app.screen.playtest.run.moves == ""


def test_hits_healing_and_loot_are_shown(start):
    app = start(drawn_level("@*o*$H"))
    app.press("F3")
    for shown in "wasted", "−2", "+2", "treasure":
        app.run_for(1)
        before = app.text().count(shown)
        app.walk("R")
        assert app.text().count(shown) > before


def test_a_click_walks_round_fights_and_potions_but_into_a_clicked_one(start):
    app = start(drawn_level("@g*.o.H", "....###"))
    app.press("F3")
    app.click((3, 0))
    app.run_for(1)
    assert app.app.screen.playtest.run.moves == "DRRRU"
    app.click((6, 0))
    app.run_for(1)
    assert "in the way" in app.text()
    app.click((4, 0))
    app.run_for(1)
    assert app.app.screen.playtest.run.end.health == 3


def test_the_shortest_win_is_called_so(start):
    app = start(level_of(PUBLISHED))
    app.press("F3")
    app.walk(PUBLISHED["proof"]["route"])
    app.finish_work()
    assert "74 moves" in app.text()
    assert "No win is shorter" in app.text()


def marked(app):
    moment = app.app.screen._coach._choices.value
    return moment and {x: prospect.value for (x, _), prospect in moment.choices.items()}


def test_choices_are_marked_only_when_asked_and_follow_the_run(start):
    app = start(drawn_level("*.@.ooo.H"))
    app.press("F3")
    app.finish_work()
    assert (marked(app), "leaves a win" in app.text()) == (None, False)
    app.press("H")
    app.finish_work()
    app.walk("L")  # A step over floor needs no new search.
    assert marked(app) == {0: "leaves none", 4: "leaves a win"}
    assert "leaves a win" in app.text()
    app.walk("LRRRRR")
    app.finish_work()
    assert marked(app) == {6: "kills"}
    app.click("play.rescue")
    assert app.app.screen.playtest.run.moves == "L"
    app.press("H")
    assert marked(app) is None


def test_the_warning_rewinds_to_the_last_move_that_had_a_win(start):
    app = start(drawn_level("*.@.ooo.H"))
    app.press("F3")
    app.walk("LLR")
    app.finish_work()
    assert "No win is left" not in app.text()
    app.click("play.warn")
    app.finish_work()
    assert "No win is left" in app.text()
    app.click("play.rescue")
    assert app.app.screen.playtest.run.moves == "L"


def test_a_run_opens_in_solve_beside_the_shortest(start):
    app = start(drawn_level("$@.H"))
    app.press("F3")
    app.walk("LRRR")
    app.finish_work()
    assert "The shortest win takes 2" in app.text()
    app.click("summary.play.compare")
    app.finish_work()
    assert "Moves 4 2 Kills 0 0 Treasure 1 0" in app.text()


def test_a_run_survives_edits_as_far_as_it_holds_and_a_change_of_tab(start):
    app = start(drawn_level("@.g..H"))
    app.press("F3")
    app.walk("RRRR")
    app.press("Ctrl+N", "Enter", "Ctrl+Tab")
    app.menu_item("overlays", "overlay.your-run")
    app.click((3, 0))
    assert "your run stops after 2 moves" in app.text()
    app.press("F3")
    assert "took back the last 2 moves of this run" in app.text()
    app.press("F1", "Ctrl+Z", "7")
    app.click((1, 0))
    app.press("F3")
    run = app.app.screen.playtest.run
    assert (run.moves, run.end.health) == ("RRRR", 2)


def test_playing_from_a_move_of_a_route(start):
    app = start(drawn_level("@.g..H"))
    app.press("F2")
    app.finish_work()
    app.press("Home", "Right", "Right", "Enter", "Right")
    assert (app.app.shell.mode, app.app.screen.playtest.run.moves) == ("play", "RRR")


def test_playing_from_a_tile_with_a_chosen_health(start):
    app = start(drawn_level("*@g.oH"))
    app.hover((3, 0))
    app.press("Shift+P")
    app.type("2")
    app.press("Enter", "H")
    app.finish_work()
    assert marked(app) == {2: "leaves a win", 4: "kills"}
    app.press("Right", "R")
    end = app.app.screen.playtest.run.end
    assert (end.position, end.health) == ((3, 0), 2)


def test_a_held_key_stops_before_a_fight_or_a_potion(start):
    app = start(drawn_level("@.$.g.*.H"))
    app.press("F3")
    for stops_at in 3, 5, 8:
        for _ in range(10):
            app.key_event(pygame.KEYDOWN, "Right")
        app.key_event(pygame.KEYUP, "Right")
        app.frame()
        assert app.app.screen.playtest.run.end.position == (stops_at, 0)


def test_a_win_is_measured_against_the_most_treasure_that_a_win_can_take(start):
    app = start(drawn_level("$ooo$@.H"))
    app.press("F3")
    app.walk("RR")
    app.finish_work()
    assert "No win is shorter 0 of 2 treasure A win can take 1" in app.text()


def test_each_event_has_its_sound_unless_muted(start, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds, "play", heard.append)
    app = start(drawn_level("@$*oooH"))
    app.press("F3", "Up")
    app.walk("RRRRR")
    app.press("R", "M", "Right")
    assert heard == ["bump", "treasure", "potion", "hit", "hit", "death"]


def test_without_a_sound_device_there_is_no_message():
    script = "from editor.ui.play import sounds; sounds.play('win'); print(len(sounds._sounds()))"
    for driver, count in ("none-such", "0"), ("dummy", "6"):
        environment = os.environ | {"SDL_AUDIODRIVER": driver, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        done = subprocess.run(
            [sys.executable, "-c", script],
            cwd=ROOT,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert (done.stdout.strip(), done.stderr) == (count, "")


def test_with_reduced_motion_the_picture_holds_still_after_a_fight(start):
    app = start(drawn_level("@g.H"))
    app.settings.reduced_motion = True
    app.press("F3", "Right")
    board, pictures = app.app.context.board.area, set()
    for _ in range(5):
        app.frame(0.04)
        pictures.add(pygame.image.tobytes(app.surface.subsurface(board), "RGB"))
    assert len(pictures) == 1


def playing_pack(start, *rows):
    levels = (replace(drawn_level(row), intro=f"<b>Intro {n}") for n, row in enumerate(rows, 1))
    app, pack = start(), PackDocument(Pack(tuple(levels)))
    app.app.context.session.add(pack.document)
    app.press("F3")
    return app, pack


def test_a_pack_is_played_in_order_to_its_ending(start):
    app, pack = playing_pack(start, "@H", "..H", "@oooH", "@.H")
    assert "<b>Intro 1" in app.text()
    app.press("Enter", "Right")
    app.click("summary.play.accept")
    assert (pack.index, "<b>Intro 3" in app.text()) == (2, True)
    app.press("Right", "Right", "Right", "Enter")
    assert (pack.index, app.app.screen.playtest.run.moves) == (2, "")
    app.press("N", "Right", "Right", "Enter")
    assert "That was the last level 1 level still to win" in app.text()
    assert "Arrows" not in app.app.screen.status()
    app.press("Enter")
    assert (pack.index, pack.undo_label) == (2, None)


def test_a_win_counts_until_its_level_is_edited_and_is_never_skipped(start):
    app, pack = playing_pack(start, "@.H", "@H")
    app.press("Right", "Right", "Enter", "Right", "Enter")
    assert "You won them all!" in app.text()
    app.press("Esc")
    assert (app.app.shell.mode, pack.index) == ("edit", 1)
    pack.go_to(0)
    pack.document.commit(drawn_level("@..H"), "paint")
    app.press("F3", "R", "N")
    assert (pack.index, app.app.screen.playtest.run.moves) == (1, "")
    app.press("N")
    assert "1 level still to win" in app.text()


def test_the_intro_is_typed_beside_the_name_and_shown_in_play(start):
    app = start(drawn_level("@H"))
    app.menu("Level", "level.properties")
    app.fill("intro", "Mind the step")
    app.press("Enter", "F3", "Right", "N")
    assert (app.document.level.intro, "Mind the step" in app.text()) == ("Mind the step", True)
    assert "Go on" not in app.text()


def test_the_strip_tells_the_run_once_an_intro_leaves_it_the_room(start):
    for intro in "", "Mind the ogre.":
        app = start(replace(drawn_level("@o*H"), intro=intro))
        app.press("F3", "D", "D")
        assert ("stop:2" in app.controls.spots) is not bool(intro)
        app.walk("R")
        assert "stop:3" in app.controls.spots


def test_the_status_bar_names_no_enemy_that_is_gone(start):
    app = start(drawn_level("@o..H"))
    app.press("F3")
    app.hover((1, 0))
    assert "1, 0   ogre" in app.text()
    app.walk("RR")
    assert "1, 0   empty" in app.text()
