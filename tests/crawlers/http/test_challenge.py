import pytest

from crawlers.http import is_challenge
from crawlers.text import decode
from tests.servers.loopback import CHALLENGE_PAGE


@pytest.mark.parametrize(
    "page",
    [
        CHALLENGE_PAGE,
        "<!-- saved from a browser -->\n<HTML><TITLE>Making sure you're not a bot!</TITLE>",
        "\ufeff<!DOCTYPE html><title>Just a moment...</title>",
        '<html><form><div class="wide g-recaptcha"></div></form></html>',
        "<html><input name='tokenCaptchar'></html>",
    ],
)
def test_challenges_are_recognised(page):
    assert is_challenge(page)


@pytest.mark.parametrize(
    "page",
    [
        "",
        '{"title": "<title>I am not a bot</title> /.within.website/"}',
        "<feed><entry><title>Why I am not a bot</title></entry></feed>",
        "<html><title>Ana Lima</title><li>Breaking CAPTCHAs: not a bot</li></html>",
        "<html><title>429 Too Many Requests</title></html>",
        "<!-- -->" * 20_000,
    ],
    ids=lambda page: page[:20],
)
def test_papers_about_bots_and_plain_errors_are_not(page):
    assert not is_challenge(page)


def test_no_real_cv_is_taken_for_a_challenge(shared):
    pages = list(shared.glob("samples/lattes/page_*.html"))
    assert pages
    assert not [page.name for page in pages if is_challenge(decode(page.read_bytes()))]
