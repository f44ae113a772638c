import unicodedata

import pygame
import pytest

from editor.drawing.direction import reads_leftwards, runs
from editor.drawing.text import measure, missing_characters, render, wrap
from editor.drawing.theme import Type, family_font, font, shaping_font

WHITE = 255, 255, 255


def ink(surface):
    return pygame.image.tobytes(surface.subsurface(surface.get_bounding_rect()), "RGBA")[3::4]


@pytest.mark.parametrize("style", [Type.BODY, Type.TITLE])
@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("地牢关卡", "NotoSansSC"),
        ("地牢關卡、寶藏。", "NotoSansSC"),
        ("直角のダンジョン", "NotoSansJP"),
        ("던전", "NotoSansKR"),
        ("Ωжé", "NotoSans"),
        ("→≥", "FiraCode"),
    ],
)
def test_each_script_is_drawn_whole_by_its_own_font(text, family, style):
    size, bold = style.value
    expected = ink(family_font(family, bold, size).render(text, True, WHITE))
    for spelling in text, unicodedata.normalize("NFD", text):
        assert ink(render(spelling, font(style, 1), WHITE, None)) == expected


def test_no_character_of_a_mixed_line_is_a_box():
    face, line = font(Type.BODY, 2), "A关の던→ｶ々㈱"
    assert len({ink(render(char, face, WHITE, None)) for char in line + "\uffff"}) == len(line) + 1
    assert render(line, face, WHITE, None).width == sum(measure(char, face) for char in line)


def test_text_without_spaces_wraps_and_shortens_to_the_width():
    face = font(Type.BODY, 1)
    assert wrap("关" * 25, face, 130) == ("关" * 10, "关" * 10, "关" * 5)
    assert 117 < render("关" * 25, face, WHITE, 130).width <= 130


@pytest.mark.parametrize(
    ("text", "family", "script"),
    [
        ("السلام", "NotoSansArabic", "Arab"),
        ("שָׁלוֹם", "NotoSansHebrew", "Hebr"),
        ("किताब", "NotoSans", "Deva"),
        ("გამარჯობა", "NotoSansGeorgian", ""),
    ],
)
def test_letters_are_joined_and_ordered_as_their_script_requires(text, family, script):
    face = shaping_font(family, False, 20, script, leftwards=script in ("Arab", "Hebr"))
    drawn = render(text, font(Type.SPOKEN, 1), WHITE, None)
    assert ink(drawn) == ink(face.render(text, True, WHITE))
    assert missing_characters(text) == []


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("ab אב גד cd", "ab דג בא cd"),
        ("אב 1,250 גד.", ".דג 1,250 בא"),
        ("ab אב 12 cd", "ab 12 בא cd"),
        ("אב ab 12 גד", "דג ab 12 בא"),
        ("אב ab (cd)", "ab (cd) בא"),
        ("50% אב", "בא 50%"),
    ],
)
def test_a_line_of_both_directions_is_put_in_the_order_in_which_it_is_seen(text, seen):
    assert "".join(run[::-1] if leftwards else run for run, leftwards in runs(text)) == seen


def test_every_line_of_a_paragraph_keeps_its_direction():
    lines = wrap("אבגד breadth first search אבגד", font(Type.BODY, 1), 60)
    assert len(lines) > 3 and all(map(reads_leftwards, lines))


def test_only_what_would_be_a_box_is_missing():
    assert missing_characters("é→关\n😀\u200d😀✓\ufe0f ก") == ["😀", "ก"]
    assert measure("✓\ufe0f", font(Type.BODY, 1)) == measure("✓", font(Type.BODY, 1))


def test_a_tile_s_coordinates_stay_on_one_line():
    text = "It overestimates at 3, 0 and at 12, 10."
    for width in range(50, 250):
        lines = wrap(text, font(Type.BODY, 1), width)
        assert not any(line.endswith(",") for line in lines)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
