"""A Hypothesis strategy for input that is nearly right."""

import re

from hypothesis import strategies as st

ODDITIES = [
    *"[]{}()<>:,.-+*/%^|@#!&'\"\\ \n\t=~?019nAa²−é\x00\u2028",
    *("", "null", "9" * 40, "9" * 5000, "-1", "1e9", "0.5", "*k", "<<", "---", "[]", "{}", "٣"),
]


@st.composite
def damaged(draw, *samples):
    """A sample in which a few words are replaced by oddities, or by other words of it."""
    words = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words) - 1))
        new = draw(st.sampled_from(ODDITIES) | st.sampled_from(words) | st.text(max_size=2))
        words[at] = new + words[at] * draw(st.booleans())
    return "".join(words)
