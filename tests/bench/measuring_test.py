"""The commands that measure, and the report. Nothing here depends on how long anything took."""

import csv
import json
import os
import unittest
from html.parser import HTMLParser
from typing import Any, Optional

from bench_support import ONCE, PLAINEST, BenchTest
from programs import BIN, RENDERS

THRICE = ("--benchmark_repetitions=3", "--benchmark_min_time=1x")
SMALL = ("--buildings=2k", "--resolution=160x90", "--frames=2", *PLAINEST)


class Suite(BenchTest):
    def test_the_rows_are_named_as_the_manual_says(self) -> None:
        quick = self.output("--benchmark_list_tests").split()
        full = self.output("--benchmark_list_tests", "--full").split()
        self.assertLess(set(quick), set(full))
        for name in ("floor/fill/10M", "generate/manhattan/10M", "kernel/slice_strips/scalar", "cli/generate/10k"):
            self.assertIn(name, quick)
        self.assertEqual("render/direct/whole/1M" in full, RENDERS)
        self.assertNotIn("render/direct/whole/10M", full)
        everything = self.output("--benchmark_list_tests", "--benchmark_filter=.").split()
        self.assertEqual("render/direct/whole/10M" in everything, RENDERS)
        self.assertEqual({"render/frustum/street/100k", "shading/shadows_kept/100k"} < set(quick), RENDERS)
        self.assertNotIn("render/direct/street/100k", quick)
        listed = self.output("--benchmark_list_tests", "--benchmark_filter=info/10M")
        self.assertEqual(listed, "cli/info/10M\n")
        self.assertEqual(self.output("--benchmark_list_tests", "--benchmark_filter=-^[^f]").split(), quick[:4])

    def test_a_plain_run_has_most_presets_at_one_size(self) -> None:
        def listed(*flags: str) -> list[str]:
            names = self.output("--benchmark_list_tests", *flags).split()
            return [name.partition("/")[2] for name in names if name.startswith("generate/")]

        full = listed("--benchmark_filter=^generate")
        self.assertIn("island/10M", full)
        expected = [name for name in full if name.startswith(("metropolis/", "manhattan/")) or name.endswith("/100k")]
        self.assertEqual(listed(), expected)
        self.assertEqual(listed("--preset=island"), ["island/10k", "island/100k", "island/1M", "island/10M"])
        self.assertEqual(len(listed("--buildings=2k")), len(full) // 4)

    def test_noise_has_a_baseline_that_does_the_same_work(self) -> None:
        rows = self.rows("--benchmark_filter=sum_octaves|stb_perlin")
        self.assertLessEqual({"kernel/sum_octaves/scalar", "kernel/stb_perlin/scalar"}, set(rows))
        self.assertEqual(len({row["work"] for row in rows.values()}), 1)
        for row in rows.values():
            self.assertEqual(round(row["items_per_second"] * row["real_time"] / 1000), 80 * 80)

    def test_every_kind_of_row_runs_and_carries_its_figures(self) -> None:
        self.write("it's a scene.yaml", "seed: 5\npreset: manhattan\n")
        report = self.results("it's a scene.yaml", *SMALL, "--camera=street", "--isa=scalar", *ONCE,
                              "--benchmark_filter=-^shading/[^p]")
        rows = {entry["name"]: entry for entry in report["benchmarks"]}
        families = {"floor", "generate", "kernel", "mesh", "export", "cli"}
        families |= {"render", "shading"} if RENDERS else set()
        self.assertEqual({name.split("/")[0] for name in rows}, families)
        for row in rows.values():
            self.assertLessEqual({"real_time", "cpu_time", "peak_memory", "work", "iterations"}, set(row))
        self.assertEqual(rows["cli/save/2k"]["bytes"], rows["generate/manhattan/2k"]["bytes"])
        context = report["context"]
        self.assertLessEqual({"commit", "compiler", "flags", "cpu", "threads"}, set(context))
        self.assertEqual((context["isa"], context["workload"]["seed"]), ("scalar", "5"))

    def test_more_detail_is_more_parts(self) -> None:
        rows = self.rows("--benchmark_filter=^mesh", "--buildings=2k")
        boxes, masses, full = (rows[f"mesh/{detail}/2k"] for detail in ("boxes", "masses", "full"))
        self.assertTrue(boxes["buildings"] == boxes["parts"] < masses["parts"] < full["parts"])
        self.assertEqual(len({row["work"] for row in rows.values()}), 3)

    def test_a_scratch_folder_may_have_any_name_and_is_removed(self) -> None:
        folder = self.folder / "it's $(here) {too}"
        folder.mkdir()
        self.output("--benchmark_filter=cli/info/10k", *ONCE, env={**os.environ, "TMPDIR": str(folder)})
        self.assertEqual(list(folder.iterdir()), [])

    def test_the_work_follows_the_city_and_not_the_way_it_is_made(self) -> None:
        def work(*flags: str) -> Any:
            return self.rows("--benchmark_filter=generate/metropolis/10k", *flags)["generate/metropolis/10k"]["work"]

        self.assertEqual(work(), work("--threads=3", "--isa=scalar"))
        self.assertNotEqual(work(), work("--seed=2"))

    def test_formats(self) -> None:
        flags = ("--benchmark_filter=generate/manhattan/10k", *THRICE)
        self.assertRegex(self.output(*flags, "--benchmark_out=out.csv"), r"generate/manhattan/10k .* 3 x 1 ")
        with open(self.folder / "out.csv", newline="") as file:
            self.assertEqual([row["iterations"] for row in csv.DictReader(file)], ["1"] * 3)
        github = json.loads(self.output(*flags, "--benchmark_format=github"))
        self.assertEqual([entry["unit"] for entry in github], ["ms", "ms", "bytes"])
        self.assertEqual(set(github[0]), {"name", "unit", "value", "range"})

    def test_bad_input(self) -> None:
        self.write("out.json", "precious")
        cases = [
            ('no row matches "nothing"', ["--benchmark_filter=nothing"]),
            ("not a regular expression", ["--benchmark_filter=("]),
            ("did you mean --benchmark_filter?", ["--benchmark_filtre=a"]),
            ("whole number from 1", ["--benchmark_repetitions=0"]),
            ("--benchmark_min_time", ["--benchmark_min_time=soon"]),
            ('did you mean "json"?', ["--benchmark_format=jsno"]),
            ("GB of memory", ["--benchmark_filter=^generate", "--buildings=4B"]),
        ]
        for cause, arguments in cases:
            self.refuse(2, cause, *arguments, "--benchmark_out=out.json")
        self.refuse(2, 'did you mean "compare"?', "compar")
        self.refuse(2, "cannot write it", "--benchmark_out=absent/out.json")


@unittest.skipUnless(RENDERS, "built without graphics")
class Rendering(BenchTest):
    def test_paths_do_the_same_work_and_draw_the_same_picture(self) -> None:
        rows = self.rows("--benchmark_filter=^render/.*/(street|flyby)/", *SMALL, "--validation=on")
        street = [row for name, row in rows.items() if "/street/" in name]
        self.assertEqual((len(rows), len({row["work"] for row in rows.values()})), (6, 2))
        self.assertEqual(len({row["triangles"] for row in street}), 3)
        for row in rows.values():
            self.assertLess(row["picture_error"], 0.002)
            self.assertEqual((row["iterations"], len(row["frame_ms"])), (2, 2))
            self.assertLessEqual({"frame_p50_ms", "frame_p95_ms", "frame_p99_ms", "instances"}, set(row))

    def test_a_shading_row_has_its_feature_whatever_the_workload_says(self) -> None:
        rows = self.rows("--benchmark_filter=^shading/(plain|shadows)", *SMALL)
        plain, kept, redrawn = (rows[f"shading/{name}/2k"] for name in ("plain", "shadows_kept", "shadows_redrawn"))
        self.assertTrue(plain["triangles"] == kept["triangles"] < redrawn["triangles"])
        self.assertEqual(len({row["work"] for row in rows.values()}), 3)

    def test_rows_that_draw_are_repeated_less_unless_told(self) -> None:
        def runs(*flags: str) -> list[int]:
            report = self.results("--benchmark_filter=floor|shading/plain", "--benchmark_min_time=1x", *SMALL, *flags)
            names = [entry["name"] for entry in report["benchmarks"]]
            return [names.count("floor/fill/2k"), names.count("shading/plain/2k")]

        self.assertEqual((runs(), runs("--benchmark_repetitions=4")), ([10, 3], [4, 4]))

    def test_a_failing_row_loses_no_earlier_one(self) -> None:
        flags = ("--benchmark_filter=floor|render/direct/street", *SMALL, *ONCE, "--benchmark_out=out.json")
        result = self.start(*flags, "--device=abacus")
        self.assertEqual((result.returncode, "floor/fill/2k" in result.stdout), (2, True))
        self.assertEqual([path.name for path in self.contents()], ["out.json.partial"])

    def test_more_frames_are_other_work(self) -> None:
        flags = ("--benchmark_filter=cli/render|render/frustum/whole", *SMALL)
        rows = [*self.rows(*flags).values(), *self.rows(*flags, "--frames=3").values()]
        self.assertEqual(len({row["work"] for row in rows}), 4)

    def test_a_culler_that_drops_buildings_is_wrong_though_it_does_less(self) -> None:
        honest, planted = str(BIN / "conurb-bench"), str(BIN.parent / "tests/bench_with_planted_culler")
        flags = ("--benchmark_filter=render/frustum/street", *SMALL)
        result = self.start("ab", honest, planted, *flags)
        self.assertEqual((result.returncode, "1 row: 1 WRONG." in result.stdout), (1, True), result.stderr)

        (before,) = self.rows(*flags).values()
        self.program = planted
        (after,) = self.rows(*flags).values()
        self.assertLess(after["triangles"], before["triangles"])
        self.assertIn("WRONG PICTURE", self.output(*flags, *ONCE))
        ranking = self.results("variants", "--vary=path=frustum,direct", "--camera=street", *SMALL, *THRICE)["ranking"]
        self.assertEqual([(entry["name"], entry["rank"]) for entry in ranking],
                         [("render/path:direct", 1), ("render/path:frustum", None)])


class Variants(BenchTest):
    def test_it_crosses_parameters_over_seeds(self) -> None:
        flags = ("variants", "--vary", "threads=1,2", "--vary", "mix=suburb;old-town=2,suburb=1", "--buildings=3k")
        report = self.results(*flags, "--seeds=4..5", *THRICE)
        runs = [entry for entry in report["benchmarks"] if entry["run_type"] == "iteration"]
        self.assertEqual([run["seed"] for run in runs], ["4", "5"] * 2 * 4)
        self.assertEqual(len({run["work"] for run in runs}), 2 * 2)
        self.assertEqual(report["ranking"][0]["rank"], 1)
        self.assertIn("generate/threads:2/mix:old-town=2,suburb=1", [entry["name"] for entry in report["ranking"]])
        self.assertIn("Against best", self.output(*flags, *ONCE, "--benchmark_out=out.csv"))
        self.assertEqual(len((self.folder / "out.csv").read_text().splitlines()), 1 + 4)

    def test_it_measures_the_streets_of_cities_that_differ(self) -> None:
        flags = ("variants", "--vary=preset=manhattan,hillside", "--buildings=3k", *ONCE)
        streets = self.results(*flags, "--seeds=4..5")["streets"]
        self.assertEqual(streets["generate/preset:manhattan"]["primary_land_climb_m_per_km"], 0)
        self.assertGreater(streets["generate/preset:hillside"]["primary_land_climb_m_per_km"], 20)
        alone = [self.results(*flags, f"--seed={seed}")["streets"]["generate/preset:hillside"] for seed in (4, 5)]
        for figure, mean in streets["generate/preset:hillside"].items():
            self.assertAlmostEqual(mean, (alone[0][figure] + alone[1][figure]) / 2, delta=1e-4 * (1 + mean))
        self.assertRegex(self.output(*flags), r"preset:manhattan +(1.000|0.99\d) ")
        self.assertRegex(self.output(*flags), r"(?s)Main roads .* tunnels m\n.*\nStreets .*\nLots .* square\n")
        self.assertNotIn("streets", self.results("variants", "--vary=threads=1,2", "--buildings=3k", *ONCE))

    def test_bad_input(self) -> None:
        cases: list[tuple[str, list[str]]] = [
            ("say what to vary", []),
            ('did you mean "threads"?', ["--vary=thread=1,2"]),
            ("it must be 6 to 50 m", ["--vary=lot-width=10,99"]),
            ("at least two", ["--vary=threads=1"]),
            ("1k is given twice", ["--vary=buildings=1k,1000"]),
            ("already set", ["--vary=seed=1,2", "--seed=3"]),
            ("no bearing on generation", ["--vary=fog=0,1", "--measure=generate"]),
            ("not both", ["--vary=buildings=1k,2k", "--size=1km"]),
            ("such as 1..30", ["--vary=threads=1,2", "--seeds=9..1"]),
        ]
        for cause, arguments in cases:
            self.refuse(2, cause, "variants", *arguments)


class Sweep(BenchTest):
    def test_it_fits_how_costs_grow(self) -> None:
        view = ["--path=instanced", "--resolution=160x90", "--frames=1", *PLAINEST] if RENDERS else []
        # On flat land, since hills cost a small city more than a large one for each building.
        report = self.results("sweep", "--preset=manhattan", "--steps=5k,15k,50k", *view, *ONCE)
        powers = {(fit["measure"], fit["metric"]): fit["exponent"] for fit in report["fits"]}
        self.assertAlmostEqual(powers["generate", "bytes"], 1, delta=0.05)
        if RENDERS:
            self.assertAlmostEqual(powers["render", "triangles"], 1, delta=0.1)
            self.assertAlmostEqual(powers["render", "draw_calls"], 0)

    def test_threads(self) -> None:
        text = self.output("sweep", "--over=threads", "--steps=1,3", "--buildings=5k", *ONCE)
        self.assertRegex(text, r"(?s)generate/metropolis/5k/threads:3.*Serial share")
        self.refuse(2, "must rise", "sweep", "--steps=2k,1k")
        self.refuse(2, "with --steps", "sweep", "--buildings=5k")
        self.refuse(2, "no bearing", "sweep", "--measure=generate", "--camera=street")


class Page(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.text = ""
        self.feed(source)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, Optional[str]]]) -> None:
        self.names |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data: str) -> None:
        self.text += data + "\n"


class Report(BenchTest):
    def test_it_has_every_section_and_names_stay_text(self) -> None:
        pattern = "--benchmark_filter=^((generate|floor)/.*/(10k|100k)|render/frustum/street/10k)$"
        self.output(pattern, "--resolution=160x90", "--frames=2", *PLAINEST, *ONCE, "--benchmark_out=first.json")
        hostile = "<script>alert(1)<img src=x onerror='a'>&amp;"
        text = (self.folder / "first.json").read_text()
        for word in ("manhattan", "street", "streets_ms", "conurb-bench"):
            text = text.replace(word + "/" * ("_" not in word), hostile + "/" * ("_" not in word))
        self.write("<b>.json", text)
        self.output("report", "first.json", "<b>.json", "-o", "report.html")

        source = (self.folder / "report.html").read_text()
        page = Page(source)
        self.assertFalse(page.names & {"script", "img", "b", "src", "href", "onerror", "link"})
        self.assertNotRegex(source, r"https?:|url\(|=nan|=inf")
        sections = ["Time to generate", "Distance from the floor", "Time per stage", "History", hostile, "<b>.json"]
        for words in sections + (["Triangles: street", "Draw calls: street", "Frame times"] if RENDERS else []):
            self.assertIn(words, page.text)

    def test_it_shows_rankings_and_fits_and_warns_of_a_mixture(self) -> None:
        self.output("variants", "--vary=seed=1,2", "--buildings=2k", *ONCE, "--benchmark_out=variants.json")
        self.output("sweep", "--over=threads", "--buildings=3k", *ONCE, "--benchmark_out=caf\udce9.json")
        self.output("report", "variants.json", "caf\udce9.json", "-o", "report.html")
        text = Page((self.folder / "report.html").read_text(errors="replace")).text
        for words in ("Against best", "Serial share", "These files differ in"):
            self.assertIn(words, text)

    def test_bad_input(self) -> None:
        self.write("report.html", "precious")
        self.write("empty.json", "")
        self.refuse(2, "empty.json: the file is empty", "report", "empty.json", "-o", "report.html")
        self.refuse(2, "usage", "report", "empty.json")


if __name__ == "__main__":
    unittest.main()
