import numpy as np

from dashboard.charts.keyword_bars import keyword_bars_chart


def test_relevance_runs_from_lift_to_frequency(example):
    _, own = (trace["x"] for trace in keyword_bars_chart(example, 0, relevance=1)["data"])
    assert own == sorted(example.topics.counts[0].tolist(), reverse=True)[:15]
    totals, own = (trace["x"] for trace in keyword_bars_chart(example, 0, relevance=0)["data"])
    assert (np.diff(np.divide(own, totals)) <= 1e-6).all()


def test_a_term_that_is_everywhere_is_cut_off_with_its_total(example, vary):
    many = vary(example, topics=100)
    charts = [keyword_bars_chart(many, topic, relevance=1) for topic in range(len(many.names))]
    for chart in charts:
        totals, own = (trace["x"] for trace in chart["data"])
        end = chart["layout"]["xaxis"]["range"][1]
        assert max(own) < end <= 5 * max(own)
        notes = [note["text"] for note in chart["layout"]["annotations"]]
        assert notes == [f"{total:,.0f} ›" for total in totals if total > end]
    assert any(chart["layout"]["annotations"] for chart in charts)
