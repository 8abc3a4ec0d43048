from tests.benchmarks.surveys import SIZES, read_labels, rule_row


def test_every_sampled_paper_has_a_label():
    assert len(read_labels()) == sum(SIZES.values())


def test_a_sampled_paper_stands_for_its_share_of_its_stratum():
    titles = {"found": "A Survey of X", "wrong": "A Review of Y", "missed": "X", "other": "Y"}
    found, wrong, missed, other = ({"id": key, "title": title} for key, title in titles.items())
    sample = {"small": [found] * 30 + [wrong] * 10, "large": [missed] * 10 + [other] * 90}
    labels = {"found": True, "wrong": False, "missed": True, "other": False}
    row = rule_row("Title phrasing", {"small": range(40), "large": range(900)}, sample, labels)
    assert row[1].startswith("0.750")  # 30 of 40 flagged
    assert row[2].startswith("0.250")  # 30 of 30 + 90 surveys
