"""The time and peak memory of a command with all the processes below it."""
import os
import statistics
import subprocess
import tempfile
import threading
import time
from collections import namedtuple
from pathlib import Path

Measured = namedtuple("Measured", "seconds mebibytes output")


def resident_kib(pid):
    """Without the file cache. Memory that two processes share counts twice."""
    folder = Path(f"/proc/{pid}")
    try:
        own = sum(int(line.split()[1]) for line in (folder / "status").read_text().splitlines() if line.startswith(("RssAnon", "RssShmem")))
        children = [child for thread in (folder / "task").iterdir() for child in (thread / "children").read_text().split()]
    except OSError:
        return 0  # it, or one of its threads, has ended
    return own + sum(map(resident_kib, children))


def measure(command, into=None):
    """Exit status 1 is a check that failed, which is no error here."""
    with open(into, "w+b") if into else tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile("r") as largest:
        peak, ended = 0, threading.Event()

        def sample():
            nonlocal peak
            while not ended.wait(0.2):
                peak = max(peak, resident_kib(process.pid))

        start = time.perf_counter()
        process = subprocess.Popen(["/usr/bin/time", "-q", "-f", "%M", "-o", largest.name, *map(str, command)], stdout=output, stderr=subprocess.PIPE)
        threading.Thread(target=sample).start()
        errors = process.communicate()[1]
        seconds = time.perf_counter() - start
        ended.set()
        if process.returncode not in (0, 1) or b"Traceback" in errors:
            raise SystemExit(f"{command} failed:\n{errors.decode()}")
        output.seek(0)
        # The largest single process covers what the samples miss.
        return Measured(seconds, max(peak, int(largest.read())) / 1024, None if into else output.read())


def set_cache(folder, cached):
    """Puts a folder's files into the file cache, or takes them out, with nothing left to write back."""
    os.sync()
    for path in filter(Path.is_file, folder.rglob("*")):
        with open(path, "rb") as file:
            file.read() if cached else os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def middle(measurements):
    return sorted(measurements)[len(measurements) // 2]


def spread(values, form):
    """The median, and of several values their range."""
    return f"{statistics.median(values):{form}}" + (f" ({min(values):{form}} to {max(values):{form}})" if len(values) > 1 else "")


def row(label, measured, remark=""):
    print(f"{label:<50}{measured.seconds:9.3f} s{measured.mebibytes:8.0f} MiB  {remark}".rstrip(), flush=True)
