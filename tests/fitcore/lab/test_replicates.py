import pytest

from fitcore import lab


@pytest.mark.parametrize(
    ("header", "groups"),
    [
        ("A1,A2,A3,B1,B2,B3", ["A", "B"]),
        ("AZ-12 1,AZ-12 2,AZ-12 3,AZ-47 1,AZ-47 2,AZ-47 3", ["AZ-12", "AZ-47"]),
        ("AZ-12,AZ-12 2,AZ-12 3,AZ-47,AZ-47 2,AZ-47 3", ["AZ-12", "AZ-47"]),
        ("C1 rep 1 (%),C1 rep 2 (%),C2 rep 1 (%),C2 rep 2 (%)", ["C1", "C2"]),
        ("Drug1_1,Drug1_2,Drug2_1,Drug2_2", ["Drug1", "Drug2"]),
    ],
)
def test_a_number_in_a_name_is_not_taken_for_the_count_of_a_replicate(header, groups):
    columns = header.split(",")
    assert list(lab.name_replicates(columns, lab.usual_replicates(columns))) == groups
