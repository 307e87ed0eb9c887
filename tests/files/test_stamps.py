import os

from audio_rig import wait_until

from trainer.files.stamps import stamp


def test_an_edit_shows_even_with_the_size_kept_and_the_date_put_back(tmp_path):
    file = tmp_path / "é.txt"

    def write(text):
        file.write_text(text)
        os.utime(file, (10**9, 10**9))
        return stamp(file)

    before = write("old")
    assert file.read_text() == "old"
    assert stamp(file) == before
    wait_until(lambda: write("new") != before)  # The disk's clock moves in ticks.
    assert stamp(file)[:2] == before[:2]
