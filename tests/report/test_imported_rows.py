"""Rows that came into the project confirmed."""

import pandas as pd

from hubalign.model import RowState
from tests.builders import numbered, opened, project_with
from tests.report.tables import lines


def test_rows_that_came_confirmed_are_progress_but_no_measure_of_the_aligner(tmp_path):
    talk = numbered([(1, 1)] * 6)
    talk.links[:4] = [link._replace(state=RowState.CONFIRMED) for link in talk.links[:4]]
    path = project_with(tmp_path / "p.hubalign", talk=talk)
    (line,) = lines(path, "talk")
    assert line.confirmed == 4 and pd.isna(line.f1)
    with opened(path, "talk", "Aiko") as editor:
        editor.merge(range(4, 6))
        editor.confirm(range(4, 5))
    (line,) = lines(path, "talk")
    assert (line.confirmed, line.f1, line.minimum) == (5, 0, 2)
