from jobmarket_tests.builds import jobmarket, published_rows


def test_the_demo_publishes_every_source_and_says_that_it_is_simulated(demo_home):
    assert "Simulated" in jobmarket("status", demo_home).stderr
    sources = published_rows(
        demo_home, "select distinct source from postings where status = 'open' order by 1"
    )
    assert [source for (source,) in sources] == ["ashby", "greenhouse", "hackernews", "lever", "remoteok"]
    assert published_rows(demo_home, "select count(*) > 50 from posting_spells where is_reopening") == [
        (True,)
    ]
