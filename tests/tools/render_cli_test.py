import os
import struct
import unittest

from programs import ProgramTest

SMALL = ("--resolution", "160x90", "--validation", "on", "--detail", "boxes", "--facade", "flat")
NO_DRIVER = {**os.environ, "VK_DRIVER_FILES": "absent.json", "VK_ICD_FILENAMES": "absent.json"}


class Render(ProgramTest):
    def picture(self, *arguments: str) -> bytes:
        self.output("render", *SMALL, "--path", "instanced", "-o", "frame.png", *arguments)
        return (self.folder / "frame.png").read_bytes()

    def test_json_keeps_the_contract(self) -> None:
        report = self.report("render", "--buildings", "2k", *SMALL, "--frames", "3", "--path", "Direct")
        keys = "device path frames triangles draw_calls instances prepare_seconds frame_ms cpu_ms gpu_ms"
        self.assertEqual(set(report), {*keys.split(), "passes", "peak_memory"})
        self.assertEqual((report["path"], report["frames"], set(report["frame_ms"])), ("direct", 3, {"p50", "p99"}))
        self.assertGreater(report["draw_calls"], 1800)
        for counter in ("triangles", "draw_calls", "instances"):
            self.assertEqual(sum(counts[counter] for counts in report["passes"].values()), report[counter])

    def test_a_still_view_keeps_its_maps_and_draws_the_rest_anew(self) -> None:
        def passes(*arguments: str) -> dict[str, int]:
            report = self.report("render", "--buildings", "2k", *SMALL, "--frames", "2", *arguments)
            return {name: counts["triangles"] for name, counts in report["passes"].items()}

        still, running = passes(), passes("--time-step", "600")
        self.assertEqual((still["shadows"], still["occlusion"], running["occlusion"]), (0, 0, 0))
        self.assertGreater(running["shadows"], 0)
        self.assertGreater(still["buildings"], 10000)

    def test_a_trace_has_every_frame_and_pass(self) -> None:
        self.output("render", "--buildings", "2k", *SMALL, "--frames", "2", "--trace", "trace.json")
        names = [span["name"] for span in self.spans("trace.json") if span["tid"] == 1]
        for name in ("frame", "cull", "surfaces", "sky"):
            self.assertEqual(names.count(name), 1 + 2)
        self.assertLessEqual({"plan", "upload"}, set(names))

    def test_a_saved_city_draws_as_a_fresh_one_does(self) -> None:
        self.output("generate", "--buildings", "3k", "-o", "city.npz")
        picture = self.picture("city.npz")
        self.assertEqual(struct.unpack(">II", picture[16:24]), (160, 90))
        self.assertEqual(picture, self.picture("--buildings", "3k"))
        self.assertNotEqual(picture, self.picture("city.npz", "--fog", "0.9"))
        self.assertNotEqual(picture, self.picture("city.npz", "--eye", "0,0,800", "--look", "0,0,0"))

    def test_a_saved_city_keeps_its_presets_time(self) -> None:
        city = ("--preset", "cityscape", "--buildings", "300")
        self.output("generate", *city, "-o", "city.npz")
        self.assertEqual(self.picture("city.npz"), self.picture(*city))

    def test_switches_and_places_as_people_type_them(self) -> None:
        self.output("generate", "--buildings", "300", "-o", "city.npz")
        picture = self.picture("city.npz", "--wireframe", "on", "--eye", "1000,0,300", "--look", "0,0,50")
        self.assertEqual(picture, self.picture("--wireframe", "city.npz", "--eye", "1km,0,0.3km", "--look", "0,0,50m"))
        self.assertNotEqual(picture, self.picture("city.npz", "--wireframe", "false", "--eye", "1km,0,300",
                                                  "--look", "0,0,50"))

    def test_an_eye_underground_is_pointed_out(self) -> None:
        for height, is_buried in (("2", True), ("400", False)):
            result = self.start("render", *SMALL, "--buildings", "300", "--eye", f"0,0,{height}", "--look", "99,0,9")
            self.assertEqual((result.returncode, "underground" in result.stderr), (0, is_buried))

    def test_bad_input_leaves_the_picture_untouched(self) -> None:
        self.write("frame.png", "precious")
        self.output("generate", "--buildings", "3k", "-o", "city.npz")
        whole = (self.folder / "city.npz").read_bytes()
        place = whole.index(b"kerbs/node.npy") + 300
        (self.folder / "bad.npz").write_bytes(whole[:place] + b"\xff\xff" + whole[place + 2:])
        cases = [
            ("a saved city never changes, so --seed", ["city.npz", "--seed", "2"]),
            ('did you mean "frustum"?', ["--path", "frustrum"]),
            ("it needs --frames", ["--time-step", "60"]),
            ("go together", ["--eye", "0,0,9"]),
            ("the same point", ["--eye", "0,0,9", "--look", "0,0,9"]),
            ("no Vulkan device matches", ["--device", "abacus"]),
            ("bad.npz: district", ["bad.npz"]),
        ]
        for cause, arguments in cases:
            with self.subTest(arguments):
                self.refuse(2, cause, "render", *SMALL, "-o", "frame.png", *arguments)
        self.refuse(1, "no Vulkan driver", "render", "-o", "frame.png", env=NO_DRIVER)

    def test_only_drawing_needs_a_driver(self) -> None:
        self.assertIn("digest", self.report("generate", env=NO_DRIVER))
        self.refuse(1, "no Vulkan driver", "devices", env=NO_DRIVER)
        self.assertIn("name", self.report("devices")["devices"][0])


if __name__ == "__main__":
    unittest.main()
