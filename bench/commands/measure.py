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


def resident_kib(root):
    """Without the file cache. Memory that two processes share counts twice."""
    fields = {}
    for file in Path("/proc").glob("[0-9]*/status"):
        try:
            if int(file.parent.name) >= root:
                fields[int(file.parent.name)] = dict(line.split(":", 1) for line in file.read_text().splitlines())
        except OSError:
            pass  # it has ended
    family = {root}
    for pid in sorted(fields):
        if int(fields[pid]["PPid"]) in family:
            family.add(pid)
    return sum(int(fields[pid].get(kind, "0").split()[0]) for pid in family & fields.keys() for kind in ("RssAnon", "RssShmem"))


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
