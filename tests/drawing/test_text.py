import unicodedata

import pygame
import pytest

from editor.drawing.text import measure, render, wrap
from editor.drawing.theme import Type, family_font, font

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
