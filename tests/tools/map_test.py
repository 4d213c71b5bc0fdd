"""Maps are read as a person reads them: places from the axes' ticks, and meanings from the legend's colours."""

import base64
import re
import struct
import unittest
import zlib
from typing import Any
from xml.etree import ElementTree

import numpy
from programs import ProgramTest

SVG = "{http://www.w3.org/2000/svg}"
LAYERS = ("streets", "land-use", "height", "skyline", "elevation", "moisture", "temperature", "ground")
SMALL = ("--resolution", "640x480")
TOWN = ("--buildings", "3k")
FLAT = ("--relief", "0", "--hills", "0", "--rivers", "0")


def decode_png(png: bytes) -> Any:
    width, height = struct.unpack(">II", png[16:24])
    data, place = b"", 8
    while place < len(png):
        size, kind = struct.unpack(">I4s", png[place:place + 8])
        data += png[place + 8:place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    rows = numpy.frombuffer(zlib.decompress(data), numpy.uint8).reshape(height, -1)
    assert not rows[:, 0].any(), "this reads only unfiltered rows"
    return rows[:, 1:].reshape(height, width, 3).astype(int)


def number_in(text: ElementTree.Element) -> float:
    return float((text.text or "").replace("−", "-"))


class Map:
    """A PNG's pixels, with the lettering of the SVG that has the same layout."""

    def __init__(self, png: bytes, svg: bytes, report: Any) -> None:
        self.pixels, self.svg, self.report = decode_png(png), ElementTree.fromstring(svg), report
        self.texts = list(self.svg.iter(SVG + "text"))
        self.labels = [text.text for text in self.texts]
        left, top, width, height = report["panel"]
        self.panel = self.pixels[top:top + height, left:left + width]
        self.x_ticks, self.y_ticks, self.gauge_ticks = [], [], []
        for before, text in zip(self.margins(), self.margins()[1:]):
            if before.tag != SVG + "rect" or not re.fullmatch(r"−?[\d.]+", text.text or ""):
                continue
            x = int(before.attrib["x"]) + int(before.attrib["width"]) / 2
            y = int(before.attrib["y"]) + int(before.attrib["height"]) / 2
            if text.get("text-anchor") == "end":
                self.y_ticks.append((number_in(text), y))
            elif text.get("text-anchor") == "start":
                self.gauge_ticks.append((number_in(text), int(before.attrib["x"]) - 3, int(y)))
            elif x < left + width + 2:
                self.x_ticks.append((number_in(text), x))

    def margins(self) -> list[ElementTree.Element]:
        return list(self.group("margins"))

    def group(self, name: str) -> ElementTree.Element:
        return next(element for element in self.svg.iter() if element.get("id") == name)

    def place(self, x_m: Any, y_m: Any) -> tuple[Any, Any]:
        axes = (numpy.array(self.x_ticks), numpy.array(self.y_ticks))
        x, y = (numpy.poly1d(numpy.polyfit(ticks[:, 0], ticks[:, 1], 1)) for ticks in axes)
        return x(x_m), y(y_m)

    def at(self, x_m: Any, y_m: Any) -> Any:
        x, y = self.place(x_m, y_m)
        return self.pixels[numpy.floor(y).astype(int), numpy.floor(x).astype(int)]

    def key(self, label: str) -> Any:
        """The colour in the middle of the swatch beside a label."""
        text = [text for text in self.texts if text.text == label][-1]
        swatch = self.margins()[self.margins().index(text) - 1].attrib
        return self.pixels[int(swatch["y"]) + int(swatch["height"]) // 2, int(swatch["x"]) + int(swatch["width"]) // 2]

    def read_gauge(self, colour: Any) -> float:
        """The value whose colour on the first gauge is nearest."""
        count = 1 + next((i for i, (a, b) in enumerate(zip(self.gauge_ticks, self.gauge_ticks[1:])) if b[2] > a[2]),
                         len(self.gauge_ticks) - 1)
        (low, x, bottom), (high, _, top) = self.gauge_ticks[0], self.gauge_ticks[count - 1]
        row = top + int(numpy.abs(self.pixels[top:bottom + 1, x] - colour).sum(axis=1).argmin())
        return high + (low - high) * (row - top) / (bottom - top)


class MapTest(ProgramTest):
    def file(self, name: str, *arguments: str) -> bytes:
        self.output("map", *arguments, "-o", name)
        return (self.folder / name).read_bytes()

    def draw(self, *arguments: str) -> Map:
        report = self.report("map", *arguments, "-o", "map.png")
        return Map((self.folder / "map.png").read_bytes(), self.file("map.svg", *arguments), report)

    def city(self, *arguments: str) -> Any:
        self.output("generate", *arguments, "-o", "city.npz")
        with numpy.load(self.folder / "city.npz") as city:
            return dict(city)

    def assert_colour(self, found: Any, expected: Any, within: int = 1) -> None:
        self.assertGreater(numpy.size(found), 0)
        self.assertLessEqual(numpy.abs(found - expected).max(), within)


class City(MapTest):
    CLOSE = ("--region", "-260,-180,300,240", "--resolution", "1000x750")

    def test_a_park_with_a_lake_is_green_around_it(self) -> None:
        self.write("park.yaml", "size: 900m\nmix: park\nlakes: [{at: [0, 0], radius: 70}]\n")
        drawn = self.draw("park.yaml", "--layer", "land-use", *FLAT, *SMALL)
        self.assert_colour(drawn.at(0, 0), drawn.key("Water"))
        self.assert_colour(drawn.at(numpy.array([-110, 0, 110]), numpy.array([0, 110, 0])), drawn.key("Park"))

    def test_a_scenes_own_types_have_their_own_colours_and_names(self) -> None:
        self.write("own.yaml", "preset: manhattan\nsize: 1500m\nmix: [waterfront-warehouse-row, yard]\n"
                               "districts: [{at: [0, 0], type: yard}]\n"
                               "district_types: [{name: waterfront-warehouse-row}, {name: yard, built: false}]\n")
        drawn = self.draw("own.yaml", "--layer", "land-use", *SMALL)
        row = next(label for label in drawn.labels if label and label.startswith("Waterfront"))
        self.assertTrue(row.endswith("…"), row)
        self.assertGreater((drawn.panel == drawn.key(row)).all(axis=2).sum(), 100)
        self.assert_colour(drawn.at(0, 0), drawn.key("Park"))

    def large_buildings(self, city: Any) -> tuple[Any, Any, Any]:
        """Rows and centres of those in the close view whose walls are well clear of their middles."""
        x, y = city["buildings/x_mm"] / 1000, city["buildings/y_mm"] / 1000
        corners = [city[f"buildings/dx{c}_cm"] + 1j * city[f"buildings/dy{c}_cm"] for c in range(4)]
        shortest = numpy.min([abs(corners[c] - corners[c - 1]) for c in range(4)], axis=0)
        rows = numpy.flatnonzero((x > -250) & (x < 290) & (y > -170) & (y < 230) & (shortest > 800))
        self.assertGreater(len(rows), 50)
        return rows, x[rows], y[rows]

    def road_middles(self, city: Any, chosen: Any) -> list[Any]:
        first = numpy.repeat(city["districts/nodes_first"], city["districts/roads_count"]).astype(int)
        ends = [(first + city[f"roads/{end}"])[chosen] for end in ("from", "to")]
        return [(city[f"nodes/{axis}_mm"][ends[0]] + city[f"nodes/{axis}_mm"][ends[1]]) / 2000 for axis in "xy"]

    def test_buildings_and_roads_lie_where_the_axes_say(self) -> None:
        city = self.city(*TOWN)
        drawn = self.draw("city.npz", *self.CLOSE)
        _, x, y = self.large_buildings(city)
        self.assert_colour(drawn.at(x, y), drawn.key("Building"))
        for road_class, label in enumerate(("Main road", "Street")):
            x, y = self.road_middles(city, city["roads/class"] == road_class)
            seen = (x > -250) & (x < 290) & (y > -170) & (y < 230)
            self.assertGreater((drawn.at(x[seen], y[seen]) == drawn.key(label)).all(axis=1).mean(), 0.9)

    def test_each_building_has_its_height_and_its_use_from_the_legend(self) -> None:
        city = self.city(*TOWN)
        rows, x, y = self.large_buildings(city)
        drawn = self.draw("city.npz", "--layer", "height", *self.CLOSE)
        classes = ["under 6", "6 to 10", "10 to 20", "20 to 35", "35 to 60", "60 to 100", "100 to 200", "200 and over"]
        ranks = numpy.digitize(city["buildings/height_dm"][rows] / 10, [6, 10, 20, 35, 60, 100, 200])
        self.assertGreater(len(set(ranks)), 2)
        self.assert_colour(drawn.at(x, y), numpy.array([drawn.key(label) for label in classes])[ranks])

        drawn = self.draw("city.npz", "--layer", "land-use", *self.CLOSE)
        uses = ["Financial", "Chinatown", "Old town", "Residential", "Suburb", "Industrial"]
        types = numpy.repeat(city["districts/type"], city["districts/buildings_count"])[rows]
        self.assertGreater(len(set(types)), 1)
        self.assert_colour(drawn.at(x, y), numpy.array([drawn.key(uses[kind]) for kind in types]))

    def test_an_svg_has_every_footprint_in_its_place(self) -> None:
        city = self.city(*TOWN)
        drawn = self.draw("city.npz", *SMALL)
        centres = []
        for path in drawn.group("buildings"):
            start = numpy.zeros(2)
            for shape in path.attrib["d"].split("z")[:-1]:
                corners = start + numpy.array(re.findall(r"-?\d+", shape), int).reshape(4, 2).cumsum(axis=0)
                start = corners[0]
                centres.append(corners.mean(axis=0) / 100 + drawn.report["panel"][:2])
        x, y = (city[f"buildings/{axis}_mm"] / 1000 + sum(city[f"buildings/d{axis}{c}_cm"] / 400 for c in range(4))
                for axis in "xy")
        numpy.testing.assert_allclose(centres, numpy.transpose(drawn.place(x, y)), atol=0.7)

    def test_a_large_city_goes_into_the_svg_as_a_picture(self) -> None:
        drawn = self.draw("--buildings", "250k", *FLAT, *SMALL)
        self.assertEqual(list(drawn.svg.iter(SVG + "path")), [])
        link = drawn.group("terrain").attrib["{http://www.w3.org/1999/xlink}href"]
        self.assert_colour(decode_png(base64.b64decode(link.split(",")[1], validate=True)), drawn.panel, 0)

    def test_buildings_smaller_than_a_pixel_keep_their_tone(self) -> None:
        self.city("--buildings", "30k", "--mix", "residential=1", "--layout", "grid", *FLAT)
        grid = numpy.meshgrid(*2 * [numpy.linspace(100, 400, 200)])  # clear of main roads, which are widened
        tones = [self.draw("city.npz", f"--region={-reach},{-reach},{reach},{reach}", *SMALL).at(*grid).mean()
                 for reach in (450, 5000)]
        self.assertAlmostEqual(tones[0], tones[1], delta=3)

    def test_a_bridge_crosses_the_water_between_parapets(self) -> None:
        self.write("scene.yaml", "rivers: [{points: [[-1500, 60], [1500, 60]], width: 90}]\nsize: 2km")
        city = self.city("scene.yaml", "--relief", "0", "--hills", "0")
        x, y = self.road_middles(city, city["roads/bridge"] != 0)
        x, y = x[abs(y - 60).argmin()], y[abs(y - 60).argmin()]
        drawn = self.draw("city.npz", f"--region={x - 100},-20,{x + 100},140", *SMALL)
        self.assertIn("Bridge", drawn.labels)
        self.assert_colour(drawn.at(x, y), drawn.key("Main road"))
        self.assert_colour(drawn.at(x + numpy.array([-80, 80]), [60, 60]), drawn.key("Water"))
        across = drawn.at(x + numpy.linspace(-40, 40, 400), numpy.full(400, y)).sum(axis=1)
        self.assertLess(max(across[:200].min(), across[200:].min()), 250)

    def test_a_tunnel_has_its_own_colour(self) -> None:
        city = self.city("--preset", "hillside", "--route", "straight", "--buildings", "20k")
        x, y = (values[0] for values in self.road_middles(city, city["roads/tunnel"] != 0))
        drawn = self.draw("city.npz", f"--region={x - 100},{y - 80},{x + 100},{y + 80}", *SMALL)
        self.assert_colour(drawn.at(x, y), drawn.key("Tunnel"))
        self.assertNotEqual(list(drawn.key("Tunnel")), list(drawn.key("Main road")))

    def test_the_city_is_framed_with_a_margin(self) -> None:
        city = self.city(*TOWN)
        west, south, east, north = self.report("map", "city.npz", "-o", "map.svg")["region"]
        x, y = city["buildings/x_mm"] / 1000, city["buildings/y_mm"] / 1000
        for margin in (x.min() - west, east - x.max(), y.min() - south, north - y.max()):
            self.assertTrue(50 < margin < 700, margin)

    def test_the_bytes_depend_only_on_the_city(self) -> None:
        self.city(*TOWN)
        for name, layer in (("map.png", "height"), ("map.png", "ground"), ("map.svg", "streets")):
            with self.subTest(layer):
                self.assertEqual(self.file(name, "city.npz", "--layer", layer, *SMALL, "--threads", "5"),
                                 self.file(name, *TOWN, "--layer", layer, *SMALL, "--threads", "1", "--isa", "scalar"))


class Land(MapTest):
    def test_every_layer_shows_the_waters_of_land_alone(self) -> None:
        self.write("scene.yaml", "rivers: [{points: [[-9000, -3000], [9000, -3000]], width: 12}]\n"
                                 "lakes: [{at: [4000, 5000], radius: 1500}]\nbuildings: 0\nsize: 20km")
        self.city("scene.yaml", "--relief", "0", "--hills", "0")
        for layer in LAYERS:
            with self.subTest(layer):
                drawn = self.draw("city.npz", "--layer", layer, *SMALL)
                numpy.testing.assert_allclose(drawn.report["region"], [-10000, -10000, 10000, 10000], atol=60)
                self.assertGreater(drawn.report["metres_per_pixel"], 3 * 12)
                blueness = numpy.array([-1, 0, 1])
                along = numpy.linspace(-8000, 8000, 50)
                river = [drawn.at(along, numpy.full(50, y)) @ blueness for y in (-3040, -3000, -2960)]
                dry = drawn.at(along, numpy.full(50, -3600)) @ blueness
                self.assertGreater((numpy.max(river, axis=0) - dry).min(), 15)
                self.assertGreater((drawn.at(4000, 5000) - drawn.at(-4000, 5000)) @ blueness, 30)
                self.assertFalse({"Road", "Main road", "Bridge"} & set(drawn.labels))

    def test_the_skyline_layer_reads_the_field_of_a_saved_city(self) -> None:
        city = self.city(*TOWN, *FLAT, "--downtown", "150,-100")
        drawn = self.draw("city.npz", "--layer", "skyline", "--resolution", "900x700")
        columns, cell_mm = int(city["world/skyline_columns"][0]), int(city["world/skyline_cell_mm"][0])
        points = numpy.arange(len(city["skyline/level"]))
        x = (city["world/skyline_west_mm"][0] + points % columns * cell_mm) / 1000
        y = (city["world/skyline_south_mm"][0] + points // columns * cell_mm) / 1000
        near = points[numpy.hypot(x - 150, y + 100) < 450][::7]
        values = 100 / 255 * city["skyline/level"][near]
        self.assertTrue(values.max() > 90 and values.min() < 45)
        errors = abs(numpy.array([drawn.read_gauge(colour) for colour in drawn.at(x[near], y[near])]) - values)
        self.assertLess(numpy.median(errors), 2)

    def test_flags_of_heights_that_would_do_nothing_are_refused(self) -> None:
        for flags in (("--height-coefficient", "2", "--height-curve", "uniform"),
                      ("--height-curve", "cube", "--floors", "9,9"),
                      ("--tower-forms", "box", "--preset", "suburbia"),
                      ("--rotation", "30", "--rotation-share", "0"),
                      ("--rotation-curve", "cube", "--rotation", "0"),
                      ("--rotation-share", "1", "--preset", "old-town")):
            self.refuse(2, flags[0] + " would change nothing", "map", *flags, "-o", "map.png")
        self.output("map", *TOWN, *SMALL, "--rotation-share", "1", "--preset", "old-town", "--spacing", "2",
                    "-o", "map.png")

    def test_gauges_read_the_values_of_the_land(self) -> None:
        city = self.city("--buildings", "0", "--size", "20km", "--rivers", "0", "--relief", "400", "--hills", "0",
                         "--north-temperature", "-8", "--south-temperature", "15")
        columns, cell_mm = int(city["world/land_columns"][0]), int(city["world/land_cell_mm"][0])
        rise = numpy.hypot(*numpy.gradient(city["land/z_mm"].reshape(-1, columns)))
        rise[[0, -1]] = rise[:, [0, -1]] = numpy.inf
        level = rise.argsort(axis=None)[:60]  # where there is no shading
        x = (city["world/west_mm"][0] + level % columns * cell_mm) / 1000
        y = (city["world/south_mm"][0] + level // columns * cell_mm) / 1000
        for layer, column, unit, within in (("elevation", "z_mm", 0.001, 12), ("moisture", "moisture", 100 / 255, 2),
                                            ("temperature", "temperature_dc", 0.1, 0.5)):
            with self.subTest(layer):
                drawn = self.draw("city.npz", "--layer", layer, "--resolution", "900x700")
                values = unit * city["land/" + column][level]
                self.assertGreater(values.std(), within)
                errors = abs(numpy.array([drawn.read_gauge(colour) for colour in drawn.at(x, y)]) - values)
                self.assertLess(numpy.quantile(errors, 0.75), within)

    def test_the_ground_follows_the_climate(self) -> None:
        climates = {"Wet: forest": ("1", "25"), "Very dry: desert": ("0", "25"), "Snow": ("0.5", "-25")}
        for label, (moisture, celsius) in climates.items():
            with self.subTest(label):
                drawn = self.draw("--buildings", "0", "--size", "3km", *FLAT, "--layer", "ground", *SMALL, "--moisture",
                                  moisture, "--north-temperature", celsius, "--south-temperature", celsius)
                self.assert_colour(drawn.at(0, 0), drawn.key(label), 12)

    def test_hills_are_lit_from_the_north_west(self) -> None:
        city = self.city("--buildings", "0", "--size", "8km", "--rivers", "0", "--relief", "500")
        drawn = self.draw("city.npz", *SMALL)
        columns, cell_mm = int(city["world/land_columns"][0]), int(city["world/land_cell_mm"][0])
        north, east = (rise[2:-2, 2:-2] for rise in numpy.gradient(city["land/z_mm"].reshape(-1, columns)))
        row, column = numpy.indices(north.shape).reshape(2, -1) + 2
        light = drawn.at((city["world/west_mm"][0] + column * cell_mm) / 1000,
                         (city["world/south_mm"][0] + row * cell_mm) / 1000).sum(axis=1)
        self.assertGreater(numpy.corrcoef(light, (east - north).ravel())[0, 1], 0.7)


class Margins(MapTest):
    def test_they_say_what_the_map_is_and_how_large(self) -> None:
        drawn = self.draw(*TOWN, "--preset", "manhattan", "--seed", "77", "--origin=-33.5,-70.25",
                          "--layer", "Land_Use", "--region", "-600,-400,600,400")
        self.assertEqual(drawn.labels[0], "Land use")
        self.assertRegex(drawn.labels[1] or "", r"^manhattan · seed 77 · \d+ buildings$")
        self.assertIn("33.50000° S, 70.25000° W", drawn.labels[-1] or "")
        self.assertEqual([value for value, _ in drawn.x_ticks], list(range(-600, 601, 100)))
        self.assertEqual([value for value, _ in drawn.y_ticks], list(range(-400, 401, 100)))

        zero, end = drawn.texts[-3:-1]
        self.assertEqual((zero.text, end.text), ("0", "100 m"))
        self.assertAlmostEqual(int(end.attrib["x"]) - int(zero.attrib["x"]),
                               drawn.place(100, 0)[0] - drawn.place(0, 0)[0], delta=1)
        for text in drawn.texts:  # the PNG has ink wherever the SVG has lettering
            x, y, size = (int(text.attrib[name]) for name in ("x", "y", "font-size"))
            self.assertLess(drawn.pixels[y - size // 2:y, x - size // 2:x + size // 2].min(), 200, text.text)

    def test_json_ties_pixels_to_metres(self) -> None:
        drawn = self.draw(*TOWN, *SMALL)
        report = drawn.report
        self.assertEqual(set(report), {*"layer digest resolution panel region metres_per_pixel seconds".split()})
        self.assertEqual((report["layer"], report["resolution"]), ("streets", [640, 480]))
        self.assertEqual(drawn.pixels.shape, (480, 640, 3))
        self.assertEqual(report["digest"], self.report("generate", *TOWN)["digest"])
        (left, top, width, height), (west, south, east, north) = report["panel"], report["region"]
        numpy.testing.assert_allclose(drawn.place([west, east], [north, south]),
                                      [[left, left + width], [top, top + height]], atol=1)

    def test_any_region_that_meets_the_land_can_be_framed(self) -> None:
        self.city(*TOWN)
        for region in ("3,3,13,13", "-2000km,-5,2000km,5", "130,-900,160,900", "0,0,2000km,2000km"):
            for layer in ("streets", "elevation"):
                with self.subTest(region=region, layer=layer):
                    drawn = self.draw("city.npz", "--region", region, "--layer", layer, "--resolution", "400x300")
                    self.assertTrue(drawn.x_ticks and drawn.y_ticks)
                    self.assertEqual("Beyond the land" in drawn.labels, "km" in region)

    def test_a_scene_may_set_the_resolution(self) -> None:
        for setting, flags, expected in (("1280x720", (), [1280, 720]), ("500x400", (), [500, 400]),
                                         ("500x400", SMALL, [640, 480])):
            self.write("scene.yaml", f"buildings: 1k\nfog: 0.5\nresolution: {setting}")
            self.assertEqual(self.report("map", "scene.yaml", *flags, "-o", "map.png")["resolution"], expected)

    def test_a_name_stays_text_and_stays_on_the_page(self) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        rows = b"".join(b"\0" + bytes(range(100, 140)) for _ in range(40))
        name = "<b>&amp;é\x01" + 200 * "w" + ".png"
        (self.folder / name).write_bytes(
            b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 40, 40, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
        drawn = self.draw("--elevation", name, "--elevation-cell", "50", "--elevation-range", "0,100", "--buildings",
                          "1k", "--resolution", "900x700")
        self.assertRegex(drawn.labels[-1] or "", "ground from <b>&amp;é\ufffdw+…$")
        self.assertEqual(drawn.pixels[:, -5:].min(), 255)


class Refusals(MapTest):
    def test_bad_input_leaves_the_map_untouched(self) -> None:
        self.write("map.png", "precious")
        self.city(*TOWN)
        whole = (self.folder / "city.npz").read_bytes()
        place = whole.index(b"kerbs/node.npy") + 300
        (self.folder / "bad.npz").write_bytes(whole[:place] + b"\xff\xff" + whole[place + 2:])
        cases = [
            ('did you mean "streets"?', ["--layer", "street"]),
            ("WEST,SOUTH,EAST,NORTH", ["--region", "0,0,100"]),
            ("WEST,SOUTH,EAST,NORTH", ["--region", "0,0,100,100,"]),
            ("WEST,SOUTH,EAST,NORTH", ["--region", "0,0,nan,100"]),
            ("north must be at least 10 m greater", ["--region", "0,500,100,-500"]),
            ("within 2000000 m", ["--region", "0,0,1e999,100"]),
            ("outside the land", ["city.npz", "--region", "900km,0,901km,100"]),
            ("at least 400x300", ["--resolution", "160x90"]),
            ("--resolution", ["--resolution", "large"]),
            ("--fog does not apply to map", ["--fog", "0.5"]),
            ("--camera does not apply to map", ["--camera", "aerial"]),
            ("--frames does not apply to map", ["--frames", "2"]),
            ("a saved city never changes, so --seed", ["city.npz", "--seed", "2"]),
            ("bad.npz: district", ["bad.npz"]),
            ("map.jpg: map writes .png and .svg", ["-o", "map.jpg"]),
        ]
        for cause, arguments in cases:
            with self.subTest(arguments):
                self.refuse(2, cause, "map", "-o", "map.png", *arguments)
        self.refuse(2, "give -o", "map")
        self.refuse(1, "absent/map.svg: cannot write it", "map", "-o", "absent/map.svg")

    def test_the_help_names_every_layer(self) -> None:
        listed = re.findall(r"[a-z-]+", self.start("map", "--layer", "?", "-o", "map.png").stderr.split("streets")[1])
        self.assertGreaterEqual(set(listed), set(LAYERS[1:]))
        self.assertLessEqual(set(listed), set(re.findall(r"[a-z-]+", self.output("map", "--help"))))


if __name__ == "__main__":
    unittest.main()
