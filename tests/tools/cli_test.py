import json
import os
import re
import resource
import unittest
import zipfile

import numpy
from programs import SANITIZED, SOURCE, ProgramTest


class Generate(ProgramTest):
    def test_json_keeps_the_contract(self) -> None:
        report = self.report("generate", "--buildings", "10k", "--threads", "3", "--isa", "scalar")
        self.assertEqual(set(report), {"digest", "isa", "threads", "bytes", "peak_memory", "counts", "land", "seconds"})
        self.assertEqual(set(report["counts"]), {"buildings", "lots", "blocks", "roads", "districts", "bridges"})
        self.assertEqual((report["threads"], report["isa"]), (3, "scalar"))
        self.assertAlmostEqual(report["counts"]["buildings"], 10000, delta=1000)
        self.assertIn("total", report["seconds"])

    def test_land_alone_is_saved_and_read_back(self) -> None:
        made = self.report("generate", "--buildings", "0", "--size", "3x2km", "--origin", "-33.9,151", "-o", "land.npz")
        self.assertEqual(set(made["counts"].values()), {0})
        self.assertEqual([round(edge, -1) for edge in made["land"]["extent"]], [-1500, -1000, 1500, 1000])
        self.assertEqual(made["land"]["origin"], [-33.9, 151])
        self.assertEqual(self.report("info", "land.npz")["land"], made["land"])

    def test_a_drawn_river_is_bridged_and_comes_back_with_the_scene(self) -> None:
        self.write("river.yaml", "preset: manhattan\nsize: 2km\nrivers: [{points: [[-1200, 400], [1200, -500]]}]\n")
        made = self.report("generate", "river.yaml", "-o", "river.npz")
        self.assertGreater(made["counts"]["bridges"], 1)
        self.write("again.json", json.dumps(self.report("info", "river.npz")["scene"]))
        self.assertEqual(self.report("generate", "again.json")["digest"], made["digest"])
        self.assertIn("rivers: 1 drawn", self.output("info", "river.npz"))

    def test_a_drawn_road_that_stops_short_gets_a_warning_on_stderr(self) -> None:
        self.write("lake.yaml", "preset: manhattan\nsize: 2km\nlakes: [{at: [0, 0], radius: 150}]\n"
                                "roads: [[[-600, 0], [0, 0]]]\n")
        result = self.start("generate", "lake.yaml", "--json")
        self.assertEqual(result.returncode, 0)
        self.assertIn("digest", json.loads(result.stdout))
        self.assertRegex(result.stderr, r"^conurb: warning: lake.yaml:4: about \d+ m of this road is not built")

    def test_a_flag_that_the_land_has_no_place_for_is_refused(self) -> None:
        self.refuse(2, "--cliffs would change nothing", "generate", "--cliffs", "1")
        self.refuse(2, "it needs --hills", "generate", "--preset", "manhattan", "--peaks", "1")
        self.output("generate", "--preset", "manhattan", "--buildings", "1k", "--peaks", "1", "--hills", "9")

    def test_threads_follow_the_environment_and_the_affinity_mask(self) -> None:
        self.assertEqual(self.report("generate", env={**os.environ, "OMP_NUM_THREADS": "5"})["threads"], 5)
        alone = {min(os.sched_getaffinity(0))}
        plain = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
        self.assertEqual(
            self.report("generate", env=plain, preexec_fn=lambda: os.sched_setaffinity(0, alone))["threads"], 1
        )

    def test_flags_and_scenes_give_the_same_city(self) -> None:
        self.write("scene.yaml", "preset: manhattan\nbuildings: 5k\nlot_width: 11\nseed: 3\n")
        by_flags = self.report("generate", "--preset=manhattan", "--buildings", "5k", "--lot-width", "11", "--seed=4")
        self.assertEqual(self.report("generate", "scene.yaml", "--seed", "4")["digest"], by_flags["digest"])
        self.assertNotEqual(self.report("generate", "scene.yaml")["digest"], by_flags["digest"])

    def test_a_trace_has_every_district_and_stage(self) -> None:
        report = self.report("generate", "--threads", "3", "--trace", "trace.json")
        spans = self.spans("trace.json")
        numbers = sorted(span["args"]["number"] for span in spans if span["name"] == "district")
        self.assertEqual(numbers, list(range(report["counts"]["districts"])))
        self.assertEqual({span["name"] for span in spans} - {"district"}, set(report["seconds"]) - {"total"})

    def test_the_template_is_the_default_scene(self) -> None:
        template = self.output("params", "--scene")
        self.write("as-printed.yaml", template)
        self.write("uncommented.yaml", re.sub(r"(?m)^#(?=\w)(?!roads:|districts:)", "", template))
        expected = self.report("generate")["digest"]
        self.assertEqual(self.report("generate", "as-printed.yaml")["digest"], expected)
        self.assertEqual(self.report("generate", "uncommented.yaml")["digest"], expected)


class SavedCity(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.made = self.report("generate", "--buildings", "20k", "--seed", "7", "-o", "city.npz")

    def test_numpy_reads_it(self) -> None:
        with zipfile.ZipFile(self.folder / "city.npz") as archive:
            self.assertIsNone(archive.testzip())
        with numpy.load(self.folder / "city.npz") as city:
            floors = city["buildings/floors"]
            self.assertEqual(floors.shape, (self.made["counts"]["buildings"],))
            self.assertTrue(1 <= floors.min() and 20 < floors.max() <= 110)
            self.assertLess(city["buildings/x_mm"].min(), 0)
            counts = city["districts/buildings_count"]
            self.assertEqual(list(city["districts/buildings_first"]), list(counts.cumsum() - counts))
            columns = [name for name in city.files if name != "manifest.json"]
            self.assertEqual(sum(city[name].nbytes for name in columns), self.made["bytes"])
            self.assertEqual(json.loads(city["manifest.json"])["digest"], self.made["digest"])
            manual = (SOURCE / "docs/formats.md").read_text()
            for table in {name.split("/")[0] for name in columns}:
                self.assertIn(f"`{table}`", manual)

    def test_info_recomputes_the_digest_and_gives_back_the_scene(self) -> None:
        info = self.report("info", "city.npz")
        for key in ("digest", "bytes", "counts"):
            self.assertEqual(info[key], self.made[key])
        self.write("again.json", json.dumps(info["scene"]))
        self.assertEqual(self.report("generate", "again.json")["digest"], self.made["digest"])

    def test_damage_is_named(self) -> None:
        whole = (self.folder / "city.npz").read_bytes()
        (self.folder / "cut.npz").write_bytes(whole[: len(whole) // 2])
        self.refuse(2, "cut.npz: truncated", "info", "cut.npz")
        place = whole.index(b"buildings/floors.npy") + 1000
        (self.folder / "bad.npz").write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1:])
        self.refuse(2, "do not match its hash", "info", "bad.npz")
        numpy.savez(self.folder / "other.npz", floors=numpy.arange(500))
        self.refuse(2, "other.npz: conurb did not write", "info", "other.npz")

    def test_bad_input_leaves_it_untouched(self) -> None:
        self.write("scene.yaml", "seed: 1\nbuidings: 5k\n")
        lacking = "avx2" if os.uname().machine == "aarch64" else "neon"
        cases = [
            (2, "unknown flag --biuldings; did you mean --buildings?", ["--biuldings=5"]),
            (2, "did you mean --lot-width?", ["--lot_width", "9"]),
            (2, "--camera does not apply to generate", ["--camera", "whole"]),
            (2, "it must be 6 to 50 m", ["--lot-width", "-3"]),
            (2, "not both", ["--size", "2km", "--buildings", "5k"]),
            (2, 'scene.yaml:2: unknown key "buidings"; did you mean "buildings"?', ["scene.yaml"]),
            (2, "absent.yaml: cannot read it", ["absent.yaml"]),
            (2, "generate reads a scene", ["city.npz"]),
            (2, 'unexpected "b"', ["a", "b"]),
            (2, f"lacks the {lacking} instruction set", ["--isa", lacking]),
            (1, "GB of memory", ["--buildings", "4B"]),
            (2, "--seed: missing argument", ["--seed"]),
        ]
        for status, cause, arguments in cases:
            with self.subTest(arguments):
                self.refuse(status, cause, "generate", "--json", "-o", "city.npz", *arguments)

    def test_the_output_cannot_be_the_scene(self) -> None:
        self.write("scene.yaml", "seed: 1\n")
        self.refuse(2, "this is the input", "generate", "scene.yaml", "-o", "./scene.yaml")
        self.refuse(2, "writes .npz files", "generate", "-o", "scene.yaml")

    def test_a_full_disk_leaves_it_whole(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

        self.refuse(1, "city.npz: cannot write it", "generate", "-o", "city.npz", preexec_fn=limit)

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_a_memory_limit_is_respected(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

        self.refuse(1, "GB is available", "generate", "--buildings", "10M", "-o", "city.npz", preexec_fn=limit)


class Lists(ProgramTest):
    def test_params_and_presets(self) -> None:
        params = self.report("params")
        self.assertEqual(params["lot_width"]["flag"], "--lot-width")
        self.assertEqual({facts["class"] for facts in params.values()}, {"city", "look", "run"})
        self.assertEqual(
            list(self.report("presets")),
            ["metropolis", "manhattan", "hillside", "island", "continent", "desert", "arctic", "old-town", "suburbia"],
        )
        self.assertIn("layout: grid", self.output("presets"))
        self.assertIn("--block-length", self.output("generate", "--help"))

    def test_the_manual_has_the_current_table(self) -> None:
        self.assertIn(self.output("params", "--markdown"), (SOURCE / "docs/parameters.md").read_text())

    def test_commands(self) -> None:
        self.refuse(2, 'did you mean "generate"?', "genrate")
        self.refuse(2, "Usage")
        self.refuse(2, "needs a city file", "info")
        self.assertRegex(self.output("--version"), r"^conurb \d")


if __name__ == "__main__":
    unittest.main()
