import pytest

import sprouts_lab as sl
from sprouts_lab.testing import check_plugin


def test_the_plugin_conforms():
    check_plugin("sprouts-connected")


def test_the_second_line_must_touch_the_first():
    board = sl.start("connected", n=4).play("1(5)2")
    assert board.play("2(6)3").moves_made == 2
    with pytest.raises(sl.IllegalMoveError, match="must touch"):
        board.play("3(6)4")
