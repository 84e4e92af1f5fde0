from lxml import etree

from scripts import demo


def test_the_demo_learns_exports_adapts_and_reports(home, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(demo, "OUT", tmp_path)
    demo.main()
    printed = capsys.readouterr().out
    assert printed.index("Text size (propose)") < printed.index("Text size (auto)")
    profile = etree.fromstring(
        printed[printed.index("<profile") : printed.index("</profile>") + 10]
    )
    assert profile.find("device/font_face[@v='lexend']").get("w") == "2"
    assert "lexend" in (tmp_path / "adapted.html").read_text().lower()
    assert "<svg" in (tmp_path / "report.html").read_text()
    assert not list(home.iterdir())
