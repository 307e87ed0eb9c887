"""Tell whether a file has changed, without reading it."""

import os
import sys
from pathlib import Path


def stamp(file: Path | os.DirEntry[str]) -> tuple[int, int, int]:
    """A file's size and two times, which change with its contents even if a program puts the date back."""
    status = file.stat()
    return status.st_size, status.st_mtime_ns, _changed(file, status)


if sys.platform == "win32":
    import _winapi
    import ctypes

    SHARE_ALL, OPEN_FOLDERS_TOO, BASIC_INFO = 7, 0x02000000, 0

    def _changed(file: os.PathLike[str], status: os.stat_result) -> int:
        """On Windows `st_ctime` is when the file was made, and Python leaves out the time of change."""
        times = (ctypes.c_int64 * 5)()  # made, read, written, changed, and the attributes
        kernel = ctypes.windll.kernel32
        kernel.CreateFileW.restype = ctypes.c_ssize_t
        handle = kernel.CreateFileW(
            os.fspath(file), 0, SHARE_ALL, None, _winapi.OPEN_EXISTING, OPEN_FOLDERS_TOO, None
        )
        if handle == -1:
            raise ctypes.WinError()
        kernel.GetFileInformationByHandleEx(ctypes.c_ssize_t(handle), BASIC_INFO, times, ctypes.sizeof(times))
        _winapi.CloseHandle(handle)
        return int(times[3])

else:

    def _changed(file: os.PathLike[str], status: os.stat_result) -> int:
        return status.st_ctime_ns
