import pytest
from linux import linux_only

from trainer.files.atomic import replacing


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "notes"
    path.write_bytes(b"old")
    with pytest.raises(TypeError), replacing(path) as stream:
        stream.writelines([b"new", None])
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


@linux_only("links and file modes")
def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(tmp_path):
    path, link = tmp_path / "notes", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)
