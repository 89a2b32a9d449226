#!/usr/bin/env python3
"""Times every command as users call it, with peak memory, beside its baseline. Run it on an idle machine."""
import argparse
import collections
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import measure, middle, row, set_cache, spread

HERE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
PAPERWORK = """lab = {name = "Lab", address = "Road"}
client.name = "Client"
item = {name = "Matcher", received = 2020-01-02}
report = {number = "R-1", issued = 2999-01-02}
"""


def own_seconds(bare, results):
    """The limit: the timed calls on one core, and the rest spread over all."""
    timing = results["timing"]
    images, pairs = results["images"]["total"], results["genuine"]["count"] + results["impostor"]["count"]
    return sum(seconds * (timed + (calls - timed) / CORES) for seconds, timed, calls in
               ((bare["enrol_ms"] / 1e3, timing["enrol_count"], images), (bare["compare_us"] / 1e6, timing["compare_count"], pairs)))


class Bench:
    def __init__(self, build, work, seed):
        self.build, self.work, self.seed = build, work, seed
        self.iriseval = build / "bin/iriseval"

    def command(self, label, *arguments, baseline=None, best_of=1):
        """`baseline` is a label and a command."""
        ours = min(measure([self.iriseval, *arguments]) for _ in range(best_of))
        row(label, ours)
        if baseline:
            theirs = min(measure(baseline[1]) for _ in range(best_of))
            row("  " + baseline[0], theirs, f"{theirs.seconds / ours.seconds:.1f} times our time")
        return ours

    def eyes(self, people):
        """640 x 480 synthetic eyes."""
        folder = self.work / f"eyes-{people}"
        if not folder.exists():
            self.command(f"db synth, {people * 10} images", "db", "synth", "--subjects", people, "--seed", self.seed, "--out", folder)
        return folder / "manifest.csv"

    def thumbnails(self, people):
        """64 x 48 images of noise, where the images' size is not the point."""
        folder = self.work / f"thumbnails-{people}"
        if not folder.exists():
            folder.mkdir()
            rows = ["path,subject,eye"]
            for image in range(people * 10):
                (folder / f"{image}.pgm").write_bytes(b"P5 64 48 255\n" + (image // 5).to_bytes(4, "little") + os.urandom(64 * 48 - 4))
                rows.append(f"{image}.pgm,p{image // 10},{'LR'[image // 5 % 2]}")
            (folder / "manifest.csv").write_text("\n".join(rows) + "\n")
        return folder / "manifest.csv"

    def paced(self, feature_bytes, image_ns, pair_ns):
        """A library whose calls take about so long on this machine."""
        folder = self.work / "paced"
        folder.mkdir(exist_ok=True)
        library = shutil.copy(self.build / "bench-libraries/paced.so", folder / "irisrec.so")
        image_steps, pair_steps = 100000, 64
        # Twice, as the time is not quite in proportion to the steps.
        for _ in range(2 if pair_ns else 0):
            (folder / "pace.txt").write_text(f"64 {image_steps} {pair_steps}")
            trials = [self.bare_loop(library, self.thumbnails(50), 500) for _ in range(5)]
            image_steps = round(image_steps * image_ns / 1e6 / statistics.median(trial["enrol_ms"] for trial in trials))
            pair_steps = round(pair_steps * pair_ns / 1e3 / statistics.median(trial["compare_us"] for trial in trials))
        (folder / "pace.txt").write_text(f"{feature_bytes} {image_steps if image_ns else 0} {pair_steps if pair_ns else 0}")
        return library

    def bare_loop(self, library, manifest, sample):
        return json.loads(measure([self.build / "bin/plain_loop", library, manifest, sample, "timing-only"]).output)

    def run(self, label, library, manifest, plain_loop=False, turns=1, cached=True):
        """The run and its baselines take turns, because a machine's speed drifts. The figures are medians."""
        out, sample = self.work / "run", 5000
        arguments = ["run", "--algorithm", library, "--database", manifest, "--out", out]
        runs, loops, figures = [], [], collections.defaultdict(list)
        for _ in range(turns):
            shutil.rmtree(out, ignore_errors=True)
            bare = self.bare_loop(library, manifest, sample)
            set_cache(manifest.parent, cached)
            runs.append(measure([self.iriseval, *arguments]))
            results = json.loads((out / "results.json").read_text())
            figures["limit"].append(runs[-1].seconds / own_seconds(bare, results))
            for name in bare:
                figures[name].append(100 * (results["timing"][name] / bare[name] - 1))
            if plain_loop:
                set_cache(manifest.parent, cached)
                loops.append(measure([self.build / "bin/plain_loop", library, manifest, sample]))
                figures["loop"].append(loops[-1].seconds / runs[-1].seconds)
        row(label, middle(runs))
        if plain_loop:
            row("  the plain loop", middle(loops), f"{spread(figures['loop'], '.2f')} times our time")
        print(f"  the run over the library's own time: {spread(figures['limit'], '.2f')}")
        for name in bare:
            print(f"  {name}, about {bare[name]:.3g}: {spread(figures[name], '+.1f')} % against a bare loop")
        return arguments, out

    def small(self):
        manifest, out = self.eyes(5), self.work / "small"
        self.command("--help", "--help")
        self.command("init", "init", "--out", self.work / "lab.toml")
        self.command("probe", "probe", "reference")
        self.command("inspect", "inspect", next(manifest.parent.rglob("*.bmp")), "--out", self.work / "eye.png")
        self.command("demo", "demo", "--out", self.work / "demo")
        self.command("run, 50 images", "run", "--algorithm", "reference", "--database", manifest, "--out", out)
        self.command("replay", "replay", out, "--image", manifest.read_text().splitlines()[1].split(",")[0])
        self.command("selftest", "selftest", "--out", self.work / "selftest")
        self.folder_commands("50 images", out, manifest)
        self.score_files("1e3", "1e4", "text")

    def folder_commands(self, size, out, manifest):
        self.command(f"report, {size}", "report", out)
        files = ["find", manifest.parent, out, "-type", "f", "-exec", "openssl", "sha256", "{}", "+"]
        self.command(f"verify, {size}", "verify", out, baseline=("openssl sha256 of the same files", files))
        self.command(f"compare, {size}", "compare", out, out)
        self.command(f"export, {size}", "export", out, "--out", self.work / "export")
        shutil.rmtree(self.work / "export")
        self.command(f"db check, {size}", "db", "check", manifest)
        self.command(f"db check --images, {size}", "db", "check", manifest, "--images")
        self.command(f"db import, {size}", "db", "import", manifest.parent, "--out", self.work / f"imported {size}.csv")
        self.command(f"db quality, {size}", "db", "quality", manifest, "--out", self.work / f"quality {size}.csv")
        self.command(f"db audit, {size}", "db", "audit", manifest, "--out", self.work / f"audit {size}")
        self.documents(size, out)

    def documents(self, size: str, out: Path) -> None:
        """From a draft to its destruction."""
        self.command(f"report --template, {size}", "report", out, "--template", HERE.parent.parent / "docs/example-form.docx")
        for option in ("--pdf", "--docx", "--record"):
            self.command(f"report {option}, {size}", "report", out, option)
        self.command(f"compare --pdf, {size}", "compare", out, out, "--pdf", "--out", self.work / f"comparison {size}")
        if json.loads((out / "results.json").read_text())["open_suspicions"]:
            measure([self.iriseval, "db", "correct", out, "--list", out, "--dismiss", "--by", "bench", "--why", "synthetic"])
        paperwork = self.work / "paperwork.toml"
        paperwork.write_text(PAPERWORK)
        self.command(f"issue, {size}", "issue", out, "--settings", paperwork)
        self.command(f"archive, {size}", "archive", out, "--out", self.work / f"{size}.zip")
        self.command(f"purge, {size}", "purge", out, "--by", "bench", "--yes")

    def score_files(self, genuine, impostor, form):
        files = self.work / f"genuine.{form}", self.work / f"impostor.{form}"
        for file, count, mean in zip(files, (genuine, impostor), (4, 0)):
            measure([self.build / "bin/bench_scores_generate", count, mean, form], into=file)
        os.sync()
        peer = [os.environ.get("PEER_PYTHON", "/usr/bin/python3"), HERE / "sort_and_search.py", *files]
        self.command(f"scores, {impostor} as {form}", "scores", "--genuine", files[0], "--impostor", files[1], "--out", self.work / "scores",
                     baseline=("read, sort and search in Python", peer), best_of=3)
        files[1].unlink()

    def scores(self):
        for form in ("text", "full", "npy"):
            self.score_files("1e5", "5e7", form)

    def embeddings(self) -> None:
        files = self.work / "embeddings.npy", self.work / "classes.npy"
        peer = [os.environ.get("PEER_PYTHON", "/usr/bin/python3"), HERE / "sort_and_search.py", *files]
        numpy = ("product, mask and sort in Python", peer)
        for count, baseline in ((500, numpy), (20000, numpy), (100000, None)):
            for file in files:
                measure([self.build / "bin/bench_scores_generate", count, 0.5, file.stem], into=file)
            self.command(f"scores, {count} embeddings", "scores", "--embeddings", files[0], "--labels", files[1],
                         "--out", self.work / "scores", baseline=baseline, best_of=3 if baseline else 1)

    def pool(self):
        pool = self.work / "pool.csv"
        measure([sys.executable, HERE.parent / "database/make_pool.py", 50000, "--seed", self.seed], into=pool)
        self.command("db check, a million rows", "db", "check", pool)
        self.command("db select, 50,000 people", "db", "select", pool, "--out", self.work / "selected.csv")

    def full(self):
        library = self.paced(256, 200_000, 50)
        self.run("run, 10000 thumbnails, 0.2 ms and 50 ns", library, self.thumbnails(1000), plain_loop=True, turns=5)
        self.run("run, 10000 eyes from the disk, 0.2 ms and 50 ns", library, self.eyes(1000), plain_loop=True, turns=3, cached=False)
        arguments, out = self.run("run, 10000 eyes, 0.2 ms and 50 ns", library, self.eyes(1000), plain_loop=True, turns=5)
        self.command("run again on its finished folder", *arguments)
        self.folder_commands("10000 images", out, self.eyes(1000))

    def reference(self):
        self.run("run, 10000 eyes, the reference", self.build / "lib/irisrec.so", self.eyes(1000))

    def doors(self, doors: dict[str, list[str | Path]], library: Path) -> None:
        """The same runs by other ways than a local one of the plain build. Each door is the start of a command."""
        for people in (5, 1000):
            arguments = ["--algorithm", library, "--database", self.eyes(people), "--out", self.work / "door"]
            set_cache(self.eyes(people).parent, True)
            local = None
            for label, start in {"local": [self.iriseval, "run"], **doors}.items():
                whole = measure([*start, *arguments])
                local = local or whole
                row(f"run, {people * 10} eyes, {label}", whole, f"{whole.seconds / local.seconds:.2f} times the local one")
                shutil.rmtree(self.work / "door")

    def station(self) -> None:
        """Target: through ssh at full size, at most 1.15 times the local run."""
        station = shlex.join(map(str, [HERE / "through-ssh", self.work / "keys", self.build / "bin/iriseval-station"]))
        ciphers = {"through ssh": "", "through ssh with AES": " -c aes128-gcm@openssh.com"}
        self.doors({label: [self.iriseval, "run", "--on", station + option] for label, option in ciphers.items()},
                   self.build / "lib/irisrec.so")

    def bundle(self) -> None:
        archive = max(self.build.glob(f"iriseval-*-linux-{os.uname().machine}.tar.gz"), key=os.path.getmtime, default=None)
        if not archive:
            return print("bundle: skipped; make it with ./dev bundle")
        row("unpacking the bundle", measure(["tar", "-C", self.work, "-xf", archive]))
        program = self.work / archive.name.removesuffix(".tar.gz") / "bin/iriseval"
        row("--help, from the bundle", min(measure([program, "--help"]) for _ in range(3)))
        self.doors({"from the bundle": [program, "run"]}, self.paced(256, 200_000, 50))

    def workbench(self) -> None:
        for people in (50, 1000):
            manifest = self.eyes(people)
            print(f"{people * 10} images and 20 runs", flush=True)
            subprocess.run([HERE.parent / "workbench/run", self.iriseval, manifest], check=True)

    def clocks(self):
        self.run("run, 1000 thumbnails, 2 ms and 1 µs", self.paced(256, 2_000_000, 1000), self.thumbnails(100), turns=15)

    def cluster(self):
        """A library that costs next to nothing, so that all the time is the price of moving and storing tiles."""
        if not shutil.which("mpirun"):
            return print("cluster: skipped, as MPI is not installed")
        arguments = ["run", "--algorithm", self.paced(4096, 0, 0), "--database", self.thumbnails(1000), "--timing-sample", 2, "--out"]
        launcher = ["mpirun", "--allow-run-as-root", "--mca", "plm", "isolated", "--mca", "pml", "ob1", "--mca", "btl", "self,vader",
                    "--mca", "oob_tcp_if_include", "lo", "-n", 2]
        tiles = 10000**2 / 2**18
        for label, command in (("local", [self.iriseval]), ("2 ranks", [*launcher, self.iriseval])):
            whole = measure([*command, *arguments, self.work / label])
            row(f"run, 10000 thumbnails, 4 KB features, {label}", whole, f"at most {2e3 * whole.seconds / tiles:.1f} ms of a core a tile")
            shutil.rmtree(self.work / label)

    def memory(self):
        self.run("run, 30000 thumbnails", self.paced(256, 0, 0), self.thumbnails(3000))
        self.run("run, 10000 thumbnails, 64 KB features", self.paced(65535, 0, 0), self.thumbnails(1000))


def main():
    parts = ["small", "scores", "embeddings", "pool", "clocks", "full", "reference", "station", "bundle", "workbench", "cluster", "memory"]
    parser = argparse.ArgumentParser(description=__doc__, epilog="It needs 8 GB in $TMPDIR.")
    parser.add_argument("part", nargs="*", help="any of: " + ", ".join(parts) + " (default: all)")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build")
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(4), "little"), help="of the inputs (default: fresh)")
    options = parser.parse_args()
    if not set(options.part) <= set(parts):
        parser.error("the parts are " + ", ".join(parts))
    print(f"{CORES} cores, seed {options.seed}")
    with tempfile.TemporaryDirectory(prefix="iriseval-bench-") as work:
        bench = Bench(options.build.resolve(), Path(work), options.seed)
        for part in options.part or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
