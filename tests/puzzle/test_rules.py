import pytest
from hypothesis import given

from rockfall import Rules, RulesError
from support.samples import any_rules


def test_pictures_lose_their_empty_border():
    assert Rules(shapes=["....\r\n .#.\n.##\n\n"]) == Rules(shapes=("#.\n##",))


def test_rows_go_bottom_first_with_bit_x_for_column_x():
    shape = Rules().parsed_shapes[2]
    assert (shape.name, shape.rows, shape.width, shape.height) == ("J", (0b111, 0b100, 0b100), 3, 3)


@given(any_rules())
def test_json_round_trip(rules):
    assert Rules.from_json(rules.to_json()) == rules


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"width": 33}, "width must be a whole number from 1 to 32, not 33"),
        ({"width": 7.0}, "width"),
        ({"width": 10**5000}, "width"),
        ({"gap": True}, "gap"),
        ({"gap": 17}, "gap"),
        ({"left": -1}, "left offset"),
        ({"left": 4}, "Shape 1 does not fit"),
        ({"shapes": []}, "number of shapes"),
        ({"shapes": ["#"] * 17}, "number of shapes"),
        ({"shapes": "####"}, "list of pictures"),
        ({"shapes": ["#", 4]}, "Shape 2 must be a picture"),
        ({"shapes": ["#@"]}, "Shape 1 has '@'"),
        ({"shapes": ["..\n.."]}, "Shape 1 is empty"),
        ({"shapes": ["#\n" * 9]}, "8 by 8"),
        ({"height": 4}, "no rule called 'height'"),
    ],
)
def test_names_the_cause(rules, message):
    with pytest.raises(RulesError, match=message):
        Rules.from_json(rules)
