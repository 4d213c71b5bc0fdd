import csv
import json
import os
import re
import resource
import unittest
import zipfile

import numpy
from programs import RENDERS, SANITIZED, SOURCE, ProgramTest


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
        self.write("uncommented.yaml", re.sub(r"(?m)^#(?=\w)(?!roads:|districts:|district_types:)", "", template))
        expected = self.report("generate")["digest"]
        self.assertEqual(self.report("generate", "as-printed.yaml")["digest"], expected)
        self.assertEqual(self.report("generate", "uncommented.yaml")["digest"], expected)


class OwnStyles(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.manual = (SOURCE / "docs/scenes-styles.md").read_text()
        self.write("harbour.yaml", self.manual.split("```yaml\n")[1].split("```")[0])

    def test_a_saved_city_keeps_them(self) -> None:
        made = self.report("generate", "harbour.yaml", "-o", "harbour.npz")
        self.write("again.json", json.dumps(self.report("info", "harbour.npz")["scene"]))
        self.assertEqual(self.report("generate", "again.json", "-o", "again.npz")["digest"], made["digest"])
        self.assertEqual((self.folder / "again.npz").read_bytes(), (self.folder / "harbour.npz").read_bytes())
        self.assertIn("district_types: old-town, harbour\n", self.output("info", "harbour.npz"))
        self.output("validate", "harbour.npz")

    @unittest.skipUnless(RENDERS, "built without the renderer")
    def test_a_saved_city_draws_as_its_scene_does(self) -> None:
        scene = (self.folder / "harbour.yaml").read_text()
        self.write("repainted.yaml", scene.replace("walling: brick", "walling: ribs").replace('"#7', '"#1'))
        self.output("generate", "harbour.yaml", "--buildings=1k", "-o", "harbour.npz")
        pictures = []
        for city in (["harbour.npz"], ["harbour.yaml", "--buildings=1k"], ["repainted.yaml", "--buildings=1k"]):
            self.output("render", *city, "--resolution=160x90", "-o", "frame.png")
            pictures.append((self.folder / "frame.png").read_bytes())
        self.assertEqual(pictures[0], pictures[1])
        self.assertNotEqual(pictures[0], pictures[2])

    def test_exports_and_the_mix_flag_name_a_scenes_types(self) -> None:
        self.write("own.yaml", "preset: manhattan\nsize: 1500m\n"
                               "district_types: [{name: quay_2}, {name: common, like: park}]\n")
        self.output("generate", "--mix", "quay-2=3,common", "own.yaml", "-o", "own.npz")
        self.output("export", "own.npz", "-o", "own.csv")
        with open(self.folder / "own.csv", newline="") as table:
            self.assertEqual({row["district_type"] for row in csv.DictReader(table)}, {"quay_2"})
        self.output("export", "own.npz", "-o", "own.geojson")
        features = [each["properties"] for each in json.loads((self.folder / "own.geojson").read_text())["features"]]
        self.assertEqual({each["type"] for each in features if each["layer"] == "district"}, {"quay_2", "common"})
        self.refuse(2, 'unknown district type "comon"; did you mean "common"?', "generate", "own.yaml", "--mix=comon")
        self.refuse(2, '--mix: "mix" is common', "generate", "--mix=common")
        self.refuse(2, "--mix cannot apply", "validate", "own.npz", "--mix=common")

    def test_the_built_in_ones_are_listed_as_a_scene_that_changes_nothing(self) -> None:
        self.output("generate", "--buildings=1k", "-o", "plain.npz")
        for form in ((), ("--json",)):
            listing = self.output("params", "--styles", *form)
            self.assertIn("glass-box", listing)
            self.write("all.yaml", listing)
            self.output("generate", "all.yaml", "--buildings=1k", "-o", "listed.npz")
            self.assertEqual((self.folder / "listed.npz").read_bytes(), (self.folder / "plain.npz").read_bytes())

    def test_the_templates_examples_work(self) -> None:
        template = self.output("params", "--scene")
        self.write("examples.yaml", re.sub(r"(?m)^#(?=skins:|styles:|district_types:)", "", template))
        self.output("generate", "examples.yaml", "--buildings=1k", "--mix=harbour")

    def test_the_manual_has_the_current_fields(self) -> None:
        self.assertIn(self.output("params", "--styles", "--markdown"), self.manual)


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
            ["metropolis", "manhattan", "hillside", "island", "continent", "desert", "arctic", "old-town", "suburbia",
             "cityscape"],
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
