from hanoi_kit import Verdict
from recursion_tutor.feedback.verdict import LOOKS


def test_every_status_has_its_own_sign_and_words():
    pages = {status: Verdict(status, "Hello.").html() for status in LOOKS}
    for status, (sign, heading, *_) in LOOKS.items():
        assert [other for other, page in pages.items() if f"{sign}</span> {heading}<" in page] == [
            status
        ]
        assert 'role="status"' in pages[status]


def test_only_a_right_verdict_passes_and_it_has_full_marks():
    assert {
        status: Verdict(status, "").score for status in LOOKS if Verdict(status, "").passed
    } == {"right": 1}


def test_a_learners_text_stays_text():
    text = "<script>$x$</script> \ud800"
    page = Verdict("wrong", f"It prints `{text}`.", details=text).html()
    assert "<script" not in page and "$x$" not in page
    assert page.count("&lt;script&gt;") == 2 and page.count("<code") == 1
    assert page.encode()
