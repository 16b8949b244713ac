from io import BytesIO, TextIOWrapper

from graphresearcher.tui.commands.terminal import deliver


def test_a_result_keeps_its_line_ends_on_windows(monkeypatch):
    stdout = TextIOWrapper(BytesIO(), encoding="utf-8", newline="\r\n")
    monkeypatch.setattr("sys.stdout", stdout)
    deliver("cost\r\n€412\r\n", None)
    assert stdout.buffer.getvalue() == "cost\r\n€412\r\n".encode()
