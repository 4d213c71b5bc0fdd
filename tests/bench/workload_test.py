"""Scenes with drawings, files or no count of buildings: every command must measure the city that `conurb` makes."""

import json
import shutil
import struct
import subprocess
import unittest
import zlib
from typing import Any

from bench_support import ONCE, PLAINEST, BenchTest
from programs import BIN, RENDERS

DRAWN = """
preset: manhattan
buildings: 3k
generated_rivers: 0
lakes: [{at: [150, 200], radius: 90}]
rivers: [{points: [[-900, -200], [0, -100.25], [900, -300]], width: 45}]
keep_clear: [[[-300, 100], [-100, 100], [-200, 300]]]
"""
REAL = """
preset: metropolis
elevation: hill.png
water: pond.png
elevation_cell: 30m
elevation_range: [10, 60]
"""
VIEW = ("--resolution=96x54", "--frames=1", *PLAINEST) if RENDERS else ()
CITY_ROWS = "--benchmark_filter=^(floor|generate|cli|render/frustum/oblique)/"


def grey_png(rows: list[list[int]]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">2I5B", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(bytes([0, *row]) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


class WorkloadTest(BenchTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "site").mkdir()
        self.write("drawn.yaml", DRAWN)
        self.write("site/real.yaml", REAL)
        side = range(56)
        (self.folder / "site/hill.png").write_bytes(grey_png([[2 * x + y for x in side] for y in side]))
        pond = [[255 * (abs(x - 34) + abs(y - 20) < 7) for x in side] for y in side]
        (self.folder / "site/pond.png").write_bytes(grey_png(pond))

    def city(self, *arguments: str) -> Any:
        command = [str(BIN / "conurb"), "generate", "--json", *arguments]
        return json.loads(subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stdout)

    def expect_city(self, row: Any, *arguments: str) -> None:
        city = self.city(*arguments)
        self.assertEqual((row["buildings"], row["bytes"]), (city["counts"]["buildings"], city["bytes"]), row["name"])

    def expect_suite(self, size: str, has_floor: bool, *workload: str) -> None:
        rows = self.rows(*workload, CITY_ROWS, *VIEW)
        self.assertEqual({name.split("/")[-1] for name in rows}, {size})
        self.assertEqual(rows.pop(f"floor/fill/{size}", None) is not None, has_floor)
        self.assertLessEqual({f"cli/{command}/{size}" for command in ("generate", "save", "info")}, set(rows))
        first, *others = rows.values()
        self.expect_city(first, *workload)
        self.assertEqual({row["bytes"] for row in others}, {first["bytes"]})

    def expect_command_to_make(self, *workload: str) -> None:
        """A `cli` row counts a city of its own, so a stand-in for conurb keeps what the real one reported."""
        programs = self.folder / "programs"
        programs.mkdir()
        self.write("programs/conurb", f'#!/bin/sh\n"{BIN / "conurb"}" "$@" | tee made.json\n')
        (programs / "conurb").chmod(0o755)
        self.program = shutil.copy(BIN / "conurb-bench", str(programs))
        self.output(*workload, "--benchmark_filter=cli/generate", *ONCE)
        self.assertEqual(json.loads((self.folder / "made.json").read_text())["digest"], self.city(*workload)["digest"])

    def expect_record(self, scene: str) -> None:
        recorded = self.results(scene, "--benchmark_filter=^generate", *ONCE)["context"]["workload"]
        self.write("recorded.json", json.dumps(recorded))
        self.assertEqual(self.city("recorded.json")["digest"], self.city(scene)["digest"])

    def expect_ab(self, heading: str, scene: str) -> None:
        bench = str(BIN / "conurb-bench")
        flags = ("--benchmark_filter=^generate", "--gate=counters", ONCE[1], "--benchmark_out=runs.json")
        self.assertIn(heading, self.output("ab", bench, bench, scene, *flags))
        runs = json.loads((self.folder / "runs.json").read_text())
        direct = self.results(scene, flags[0], *ONCE)
        self.assertEqual({run["work"] for run in runs["benchmarks"]}, {direct["benchmarks"][0]["work"]})
        self.assertEqual(runs["context"]["workload"], direct["context"]["workload"])


class OwnTypes(WorkloadTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("own.yaml", "preset: manhattan\nbuildings: 3k\nmix: quay\n"
                               "district_types: [{name: quay, lot_width_scale: 2}]\n")

    def test_the_command_that_is_timed(self) -> None:
        self.expect_command_to_make("own.yaml")

    def test_the_record(self) -> None:
        self.expect_record("own.yaml")

    def test_ab(self) -> None:
        self.expect_ab("--mix=quay=1 and the scene's own styles\n", "own.yaml")

    def test_variants_may_mix_them(self) -> None:
        rows = self.rows("variants", "own.yaml", "--vary=mix=quay;quay,suburb")
        self.expect_city(rows["generate/mix:suburb=1,quay=1"], "own.yaml", "--mix=quay,suburb")


class Drawings(WorkloadTest):
    def test_the_suite(self) -> None:
        undrawn = self.city("--preset=manhattan", "--buildings=3k")
        self.assertNotEqual(self.city("drawn.yaml")["bytes"], undrawn["bytes"])
        self.expect_suite("3k", True, "drawn.yaml")

    def test_the_command_that_is_timed(self) -> None:
        self.expect_command_to_make("drawn.yaml")

    def test_the_record(self) -> None:
        self.expect_record("drawn.yaml")

    def test_ab(self) -> None:
        self.expect_ab("--rivers=0 and 3 drawings\n", "drawn.yaml")

    def test_variants_and_sweep(self) -> None:
        rows = self.rows("variants", "drawn.yaml", "--vary=seed=4,5")
        self.expect_city(rows["generate/seed:5"], "drawn.yaml", "--seed=5")
        rows = self.rows("sweep", "drawn.yaml", "--steps=2k,4k", "--measure=generate")
        self.expect_city(rows["generate/manhattan/4k"], "drawn.yaml", "--buildings=4k")

    def test_bad_input(self) -> None:
        for command in ((), ("ab", "old", "new"), ("sweep", "--steps=1k,2k")):
            self.refuse(2, "a river 45 m wide", *command, "drawn.yaml", "--ground-cell=40")
        self.refuse(2, "ground_cell:40: a river 45 m wide", "variants", "drawn.yaml", "--vary=ground_cell=16,40")


class RealGround(WorkloadTest):
    def test_the_suite_builds_all_that_fit_unless_told(self) -> None:
        self.expect_suite("all", False, "site/real.yaml")
        self.expect_suite("300", True, "site/real.yaml", "--buildings=300")

    def test_the_command_that_is_timed(self) -> None:
        (self.folder / "site").rename(self.folder / "it's a café")
        self.expect_command_to_make("it's a café/real.yaml")

    def test_a_name_that_is_not_utf_8_is_still_recorded(self) -> None:
        (self.folder / "site").rename(self.folder / "caf\udce9")
        report = self.results("caf\udce9/real.yaml", "--benchmark_filter=^generate", *ONCE)
        self.assertEqual(report["context"]["workload"]["water"], "caf?/pond.png")

    def test_the_record(self) -> None:
        self.expect_record("site/real.yaml")

    def test_ab(self) -> None:
        self.expect_ab("--elevation=site/hill.png", "site/real.yaml")

    def test_variants_may_vary_the_file(self) -> None:
        flags = ("--elevation-cell=30", "--elevation-range=10,14")
        rows = self.rows("variants", "--vary=elevation=site/hill.png,site/pond.png", *flags)
        for file in ("site/hill.png", "site/pond.png"):
            self.expect_city(rows[f"generate/elevation:{file}"], f"--elevation={file}", *flags)

    def test_sweep_keeps_to_what_fits(self) -> None:
        rows = self.rows("sweep", "site/real.yaml", "--over=threads", "--steps=1,2")
        self.expect_city(rows["generate/metropolis/all/threads:2"], "site/real.yaml")
        rows = self.rows("sweep", "site/real.yaml", "--steps=300,all", "--measure=generate")
        self.expect_city(rows["generate/metropolis/all"], "site/real.yaml")
        self.refuse(2, "as in --steps", "sweep", "site/real.yaml")

    def test_bad_input(self) -> None:
        self.refuse(2, "absent.png", "site/real.yaml", "--elevation=absent.png", "--benchmark_filter=^generate")
        self.refuse(2, "fit", "site/real.yaml", "--buildings=1M", "--benchmark_filter=^generate")


class NoCount(WorkloadTest):
    def test_bare_land(self) -> None:
        self.expect_suite("2000x2000m", False, "--preset=metropolis", "--buildings=0", "--size=2km")
        self.expect_suite("0", False, "--preset=metropolis", "--buildings=0", "--land-size=2km")
        self.expect_command_to_make("--buildings=0", "--size=2km")

    def test_all_that_fit(self) -> None:
        self.expect_suite("all", False, "--preset=metropolis", "--buildings=all", "--land-size=1500m")
        self.expect_command_to_make("--buildings=all", "--land-size=1500m")

    def test_variants_may_give_the_size_and_are_reported(self) -> None:
        self.output("variants", "--buildings=0", "--vary=size=1km,2km", *ONCE, "--benchmark_out=bare.json")
        self.output("report", "bare.json", "-o", "report.html")
        self.assertNotRegex((self.folder / "report.html").read_text(), r"\b(nan|inf)\b")
        self.refuse(2, 'needs a "size"', "--buildings=0", "--benchmark_list_tests")


if __name__ == "__main__":
    unittest.main()
