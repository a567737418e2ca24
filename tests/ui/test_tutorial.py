from tests import tutorial


def test_the_tutorial_does_what_it_says_and_makes_every_picture(window):
    assert sorted(tutorial.steps(window)) == sorted(path.stem for path in tutorial.PICTURES.glob("*.png"))
