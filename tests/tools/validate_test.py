import json
import unittest
import zipfile
import zlib

from programs import ProgramTest

TOWN = ("--preset", "hillside", "--buildings", "3k")


class Validate(ProgramTest):
    def test_a_saved_city_gives_the_same_report(self) -> None:
        digest = self.report("generate", *TOWN, "-o", "town.npz")["digest"]
        made, saved = self.report("validate", *TOWN), self.report("validate", "town.npz", "--threads", "3")
        del made["seconds"], saved["seconds"]
        self.assertEqual(made, saved)
        self.assertEqual((made["valid"], made["digest"], made["counts"]["networks"]), (True, digest, 1))
        self.assertEqual({kind["count"] for kind in made["faults"].values()}, {0})

    def test_the_text_has_the_figures_beside_the_real_ones(self) -> None:
        report, text = self.report("validate", *TOWN), self.output("validate", *TOWN)
        self.assertEqual(report["indicators"]["circuity"]["real_cities"], [1.019, 1.097])
        self.assertRegex(text, rf"circuity +{report['indicators']['circuity']['value']:.3f} +1.019 to 1.097")
        street = report["roads"]["street"]
        self.assertRegex(text, rf"street +{street['length_m'] / 1000:.1f} +0.00 +0.00 ")
        self.assertRegex(text, rf"as built +{street['climb_m_per_km']:.1f} ")
        self.assertIn(f"{report['lots']['count']}, of {report['lots']['mean_area_m2']:.0f} m2", text)

    def test_a_drawn_river_has_bridges(self) -> None:
        self.write("river.yaml", "preset: manhattan\nsize: 2km\nrivers: [{points: [[-1200, 400], [1200, -500]]}]\n")
        self.assertGreater(self.report("validate", "river.yaml")["roads"]["primary"]["bridge_m"], 3 * 40)

    def test_land_alone_is_valid(self) -> None:
        land = ("validate", "--buildings", "0", "--size", "2km")
        report = self.report(*land)
        self.assertTrue(report["valid"])
        self.assertEqual({indicator["value"] for indicator in report["indicators"].values()}, {None})
        self.assertNotIn("nan", self.output(*land))

    def test_faults_are_named_and_exit_1(self) -> None:
        self.output("generate", *TOWN, "--street-grade", "0.33", "--main-road-grade", "0.33", "-o", "town.npz")
        town = self.folder / "town.npz"
        manifest = zipfile.ZipFile(town).read("manifest.json")
        stricter = manifest.replace(b'"0.33"', b'"0.02"')
        checksums = [zlib.crc32(text).to_bytes(4, "little") for text in (manifest, stricter)]
        town.write_bytes(town.read_bytes().replace(manifest, stricter).replace(checksums[0], checksums[1]))
        result = self.start("validate", "town.npz", "--json")
        self.assertEqual(result.returncode, 1, result.stderr)
        report = json.loads(result.stdout)
        steep = report["faults"]["steep_roads"]
        self.assertFalse(report["valid"])
        self.assertIn(f"town.npz has {steep['count']} faults", result.stderr)
        self.assertEqual(steep["worst"][0]["size"], max(roads["steepest_grade"] for roads in report["roads"].values()))
        result = self.start("validate", "town.npz")
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"roads that are too steep: {steep['count']}\n  at ", result.stdout)

    def test_bad_input(self) -> None:
        self.output("generate", *TOWN, "-o", "town.npz")
        self.refuse(2, "a saved city never changes", "validate", "town.npz", "--seed", "2")
        self.refuse(2, "absent.yaml", "validate", "absent.yaml")
        town = self.folder / "town.npz"
        column = zipfile.ZipFile(town).read("roads/from.npy")
        town.write_bytes(town.read_bytes().replace(column, column[:-2] + b"\xff\xff"))
        self.refuse(2, "damaged", "validate", "town.npz")


if __name__ == "__main__":
    unittest.main()
