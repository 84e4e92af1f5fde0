from readfit.prose import joined, listed


def test_only_the_last_word_of_a_list_gets_the_conjunction():
    assert [joined(list("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_names_are_quoted_and_those_past_the_limit_are_counted():
    assert listed(["a", "b"], most=2) == "“a” or “b”"
    assert listed(["a", "b", "c", "d"], "and", 2) == "“a”, “b” and 2 others"
