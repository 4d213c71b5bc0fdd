"""`conurb export`, judged by its own tables and by other programs. A test whose program is missing is skipped."""

import csv
import importlib
import importlib.util
import itertools
import json
import math
import os
import resource
import shutil
import subprocess
import unittest
from collections import Counter, defaultdict
from typing import Any, Iterable
from xml.etree import ElementTree

import numpy

from programs import BIN, ProgramTest

HAS_GEOS = importlib.util.find_spec("shapely") is not None
geometry: Any = importlib.import_module("shapely.geometry") if HAS_GEOS else None
validation: Any = importlib.import_module("shapely.validation") if HAS_GEOS else None
needs_geos = unittest.skipUnless(HAS_GEOS, "shapely is not installed")

TOWN = ("--buildings=4k",)
LAYERS = {"district", "building", "road", "lot", "block", "park", "water"}
# Four rivers with an island between them, so that the water has a hole.
MOAT = """
preset: manhattan
size: 2km
buildings: 0
rivers:
  - {points: [[-400, 100], [400, 100]], width: 80}
  - {points: [[-400, 350], [400, 350]], width: 80}
  - {points: [[100, -400], [100, 400]], width: 80}
  - {points: [[300, -400], [300, 400]], width: 80}
"""
# Dead ends that branch, a wedge, a loop inside a district, roads of three widths, and one out into the country.
DRAWN = """
size: 2km
roads:
  - {points: [[-700, -700], [250, -100], [700, 700], [1500, 1300]], width: 30}
  - {points: [[250, -100], [-700, -400]], width: 8}
  - [[-500, -600], [-450, -850]]
  - [[-800, 550], [-550, 550], [-650, 800], [-800, 550]]
"""
TUNNELS = ("--preset=hillside", "--buildings=20k", "--route=straight")
SQUARE_METRES_A_DEGREE = 111132 * 78847  # at latitude 45


def region(*sides: float) -> str:
    return "--region=" + ",".join(map(str, sides))


def tiles(xs: Iterable[float], ys: Iterable[float]) -> list[str]:
    """Regions that cover everything, cut along those lines."""
    columns, rows = [-1e6, *xs, 1e6], [-1e6, *ys, 1e6]
    spans = itertools.product(zip(columns, columns[1:]), zip(rows, rows[1:]))
    return [region(west, south, east, north) for (west, east), (south, north) in spans]


def of_layer(features: list[Any], layer: str) -> list[Any]:
    return [feature for feature in features if feature["properties"]["layer"] == layer]


def tags(element: ElementTree.Element) -> dict[str, str]:
    return {tag.attrib["k"]: tag.attrib["v"] for tag in element.iter("tag")}


def reached(links: dict[str, set[str]], start: str) -> set[str]:
    seen, waiting = {start}, [start]
    while waiting:
        fresh = links[waiting.pop()] - seen
        seen |= fresh
        waiting += fresh
    return seen


class ExportTest(ProgramTest):
    def features(self, *arguments: str) -> list[Any]:
        self.output("export", *arguments, "-o", "city.geojson")
        return list(json.loads((self.folder / "city.geojson").read_text())["features"])

    def rows(self, *arguments: str) -> list[dict[str, str]]:
        self.output("export", *arguments, "-o", "city.csv")
        return list(csv.DictReader((self.folder / "city.csv").read_text().splitlines()))

    def osm(self, *arguments: str) -> ElementTree.Element:
        self.output("export", *arguments, "-o", "city.osm")
        return ElementTree.parse(self.folder / "city.osm").getroot()

    def tables(self, *arguments: str) -> dict[str, Any]:
        self.output("generate", *arguments, "-o", "city.npz")
        with numpy.load(self.folder / "city.npz") as city:
            return dict(city)

    def other(self, *command: str, given: str = "") -> str:
        if not shutil.which(command[0]):
            self.skipTest(f"{command[0]} is not installed")
        environment = {name: value for name, value in os.environ.items() if name != "SUMO_HOME"}
        result = subprocess.run(command, cwd=self.folder, env=environment, input=given, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def to_scene(self, places: Iterable[list[float]], origin: str = "45,0") -> Any:
        latitude, longitude = origin.split(",")
        scene = f"+proj=tmerc +ellps=WGS84 +lat_0={latitude} +lon_0={longitude}"
        given = "".join(f"{place[0]} {place[1]}\n" for place in places)
        text = self.other("gdaltransform", "-s_srs", "+proj=longlat +ellps=WGS84", "-t_srs", scene, given=given)
        return numpy.array([[float(word) for word in line.split()[:2]] for line in text.splitlines()])

    def valid_shapes(self, features: list[Any]) -> dict[int, Any]:
        shapes = {feature["id"]: geometry.shape(feature["geometry"]) for feature in features}
        self.assertEqual(len(shapes), len(features))
        for number, shape in shapes.items():
            if not shape.is_valid:
                self.fail(f"feature {number}: {validation.explain_validity(shape)}")
            for polygon in getattr(shape, "geoms", [shape]) if shape.geom_type != "LineString" else []:
                self.assertTrue(polygon.exterior.is_ccw and not any(hole.is_ccw for hole in polygon.interiors), number)
        return shapes


class GeoJson(ExportTest):
    def test_every_row_is_a_feature_with_its_properties(self) -> None:
        counts = self.report("generate", "--buildings=12k")["counts"]
        report = self.report("export", "--buildings=12k", "-o", "city.geojson")
        text = (self.folder / "city.geojson").read_text()
        features = json.loads(text)["features"]
        self.assertEqual(report["bytes"], len(text))
        self.assertEqual(report["features"], Counter(feature["properties"]["layer"] for feature in features))
        self.assertEqual(set(report["features"]), LAYERS)
        for layer in ("building", "lot", "road", "district"):
            self.assertEqual(report["features"][layer], counts[layer + "s"])
        by_id = {feature["id"]: feature["properties"] for feature in features}
        self.assertEqual(len(by_id), len(features))
        self.assertLess(max(by_id), 2**53)
        for building in (feature["properties"] for feature in of_layer(features, "building")):
            self.assertLessEqual({"height", "floors", "form"}, set(building))
            self.assertEqual(by_id[building["district"]]["layer"], "district")
            self.assertEqual(by_id[by_id[building["lot"]]["block"]]["district"], building["district"])
        roads = [feature["properties"] for feature in of_layer(features, "road")]
        self.assertLessEqual({("primary", True, False), ("street", False, False)},
                             {(road["class"], road["bridge"], road["tunnel"]) for road in roads})

    @needs_geos
    def test_geometry_is_valid_on_every_kind_of_land(self) -> None:
        for preset in ("metropolis", "old-town", "suburbia", "island"):
            with self.subTest(preset):
                self.valid_shapes(self.features("--buildings=2k", "--preset", preset))

    @needs_geos
    def test_drawn_roads_leave_valid_districts_that_do_not_overlap(self) -> None:
        self.write("drawn.yaml", DRAWN)
        features = self.features("drawn.yaml")
        shapes = self.valid_shapes(features)
        districts = [shapes[feature["id"]] for feature in of_layer(features, "district")]
        for a, b in itertools.combinations(districts, 2):
            self.assertLess(a.intersection(b).area * SQUARE_METRES_A_DEGREE, 0.01)
        parks = sum(shapes[feature["id"]].area for feature in of_layer(features, "park"))
        self.assertLess(parks * SQUARE_METRES_A_DEGREE, 1e6)

    @needs_geos
    def test_parks_leave_out_their_water_and_nothing_else(self) -> None:
        self.write("lake.yaml", "preset: manhattan\nsize: 2km\nmix: park\nlakes: [{at: [0, 0], radius: 150}]\n")
        self.write("moat.yaml", MOAT.replace("buildings: 0", "mix: park"))
        rivers = [("--size=3km", "--mix=park", f"--seed={seed}") for seed in range(1, 4)]
        for arguments in [("lake.yaml",), ("moat.yaml",), ("--size=3km", "--mix=park", "--preset=island"), *rivers]:
            with self.subTest(arguments):
                features = self.features(*arguments)
                shapes = self.valid_shapes(features)
                parks, blocks, water = ([shapes[feature["id"]] for feature in of_layer(features, layer)]
                                        for layer in ("park", "block", "water"))
                flooded = sum(block.intersection(body).area for block in blocks for body in water)
                covered = sum(park.intersection(body).area for park in parks for body in water)
                self.assertGreater(flooded * SQUARE_METRES_A_DEGREE, 1e4)
                self.assertLess(covered, 0.001 * flooded)
                self.assertAlmostEqual(sum(block.area for block in blocks) - sum(park.area for park in parks), flooded,
                                       delta=0.001 * flooded)

    def test_tunnels_are_marked_and_straight(self) -> None:
        count = int(self.tables(*TUNNELS)["roads/tunnel"].sum())
        tunnels = [road for road in of_layer(self.features("city.npz"), "road") if road["properties"]["tunnel"]]
        self.assertEqual([len(road["geometry"]["coordinates"]) for road in tunnels], [2] * count)
        ways = [way for way in self.osm("city.npz").iter("way") if tags(way).get("tunnel") == "yes"]
        self.assertEqual(sum(len(list(way.iter("nd"))) - 1 for way in ways), count)
        self.assertGreater(count, 0)

    @needs_geos
    def test_regions_tile_the_whole(self) -> None:
        self.write("moat.yaml", MOAT)
        cases = ((TOWN, tiles([-333.333, 0], [0, 17])), (("--preset=manhattan", "--buildings=2k"), tiles([0], [0])),
                 (("moat.yaml",), tiles([208], [90])))
        for city, regions in cases:
            whole = self.valid_shapes(self.features(*city))
            sizes: dict[int, float] = defaultdict(float)
            for part in regions:
                for number, shape in self.valid_shapes(self.features(*city, part)).items():
                    sizes[number] += shape.area or shape.length
            self.assertEqual(set(sizes), set(whole))
            for number, shape in whole.items():  # to within a few millimetres all round
                slack = 3e-8 * shape.length if shape.area else 3e-8
                self.assertAlmostEqual(sizes[number], shape.area or shape.length, delta=slack, msg=number)

    @needs_geos
    def test_water_has_the_area_that_was_drawn(self) -> None:
        self.write("lake.yaml", "preset: manhattan\nsize: 2km\nbuildings: 0\nlakes: [{at: [100, 50], radius: 400}]\n")
        area = sum(shape.area for shape in self.valid_shapes(self.features("lake.yaml")).values())
        self.assertAlmostEqual(area * SQUARE_METRES_A_DEGREE / (math.pi * 400**2), 1, delta=0.03)

    def test_places_agree_with_proj(self) -> None:
        for origin in ("45,0", "-33.9,151.2", "78,-179.999"):
            city = self.tables("--buildings=1k", "--origin=" + origin)
            lots = of_layer(self.features("city.npz"), "lot")
            places = [lot["geometry"]["coordinates"][0][0] for lot in lots]
            self.assertLessEqual(max(abs(place[0]) for place in places), 180)
            expected = numpy.stack([city["lots/x_mm"], city["lots/y_mm"]], axis=1) / 1000
            self.assertLess(numpy.median(abs(self.to_scene(places, origin) - expected)), 0.0002)

    def test_streets_follow_the_ground(self) -> None:
        city = self.tables("--preset=hillside", "--buildings=2k")
        roads = of_layer(self.features("city.npz"), "road")
        roads = [road for road in roads if road["properties"]["class"] == "street"]
        middles = [(road["properties"]["district"] - 1, [(a + b) / 2 for a, b in zip(*pair)])
                   for road in roads for line in [road["geometry"]["coordinates"]] for pair in zip(line, line[1:])]
        cells = self.to_scene(middle for _, middle in middles) * 1000 / city["world/ground_cell_mm"]
        for (district, middle), (x, y) in zip(middles, cells):
            columns = int(city["districts/ground_columns"][district])
            column = math.floor(x) - int(city["districts/ground_column"][district])
            row = math.floor(y) - int(city["districts/ground_row"][district])
            first = int(city["districts/ground_first"][district]) + row * columns + column
            corners = city["ground/steps"][[first, first + 1, first + columns, first + columns + 1]]
            steps = corners @ numpy.outer([1 - y % 1, y % 1], [1 - x % 1, x % 1]).ravel()
            ground_mm = city["world/ground_base_mm"][0] + steps * city["world/ground_step_mm"][0]
            self.assertAlmostEqual(middle[2], ground_mm / 1000, delta=0.25)

    def test_gdal_reads_it(self) -> None:
        count = len(self.features(*TOWN))
        self.assertIn(f"Feature Count: {count}\n", self.other("ogrinfo", "-so", "-al", "city.geojson"))


class Csv(ExportTest):
    def test_rows_are_the_buildings(self) -> None:
        city, rows = self.tables(*TOWN), self.rows("city.npz")
        self.assertEqual(",".join(rows[0]), "id,x,y,z,width,depth,height,floors,rotation,form,district,district_type")
        for name, column, scale in (("x", "x_mm", 1000), ("y", "y_mm", 1000), ("z", "z_mm", 1000),
                                    ("height", "height_dm", 10), ("floors", "floors", 1)):
            self.assertEqual([round(float(row[name]) * scale) for row in rows], list(city["buildings/" + column]))
        corners = [(city[f"buildings/dx{c}_cm"] + 1j * city[f"buildings/dy{c}_cm"]) / 100 for c in range(4)]
        turns = numpy.exp(1j * numpy.radians([float(row["rotation"]) for row in rows]))
        squared = numpy.array([(corner - corners[0]) / turns for corner in corners])
        self.assertTrue((squared[1].real > 0).all() and (abs(squared[1].imag) < 0.02).all())
        for name, spans in (("width", squared.real), ("depth", squared.imag)):
            self.assertLess(max(abs(spans.max(axis=0) - spans.min(axis=0) - [float(row[name]) for row in rows])), 0.03)
        buildings = of_layer(self.features("city.npz"), "building")
        self.assertEqual([int(row["id"]) for row in rows], [building["id"] for building in buildings])

    def test_a_building_on_a_side_is_in_one_region(self) -> None:
        whole = self.rows(*TOWN)
        chosen = min(whole, key=lambda row: math.hypot(float(row["x"]), float(row["y"])))
        parts = [self.rows(*TOWN, part) for part in tiles([float(chosen["x"])], [float(chosen["y"])])]
        self.assertIn(chosen, parts[-1])
        self.assertEqual(sorted(itertools.chain(*parts), key=lambda row: int(row["id"])), whole)


class Osm(ExportTest):
    def test_the_roads_are_one_network_with_no_doubled_node(self) -> None:
        self.write("drawn.yaml", DRAWN)
        for city in ("--buildings=12k", "drawn.yaml"):
            with self.subTest(city):
                self.expect_one_network(city)

    def expect_one_network(self, city: str) -> None:
        root = self.osm(city)
        places = {node.attrib["id"]: (node.attrib["lon"], node.attrib["lat"]) for node in root.iter("node")}
        links: dict[str, set[str]] = defaultdict(set)
        for way in (way for way in root.iter("way") if "highway" in tags(way)):
            self.assertLessEqual({"lanes", "maxspeed"}, set(tags(way)))
            nodes = [node.attrib["ref"] for node in way.iter("nd")]
            for a, b in zip(nodes, nodes[1:]):
                links[a].add(b)
                links[b].add(a)
        self.assertEqual(len({places[node] for node in links}), len(links))
        self.assertEqual(reached(links, min(links)), set(links))
        self.assertEqual({node.attrib["ref"] for node in root.iter("nd")}, set(places))

        def metres(a: Any, b: Any) -> float:
            return math.hypot(78847 * (float(a[0]) - float(b[0])), 111132 * (float(a[1]) - float(b[1])))

        lines = [road["geometry"]["coordinates"] for road in of_layer(self.features(city), "road")]
        lengths = sorted(metres(places[a], places[b]) for a in links for b in links[a] if a < b)
        self.assertEqual(len(lengths), len(lines))
        self.assertLess(max(abs(numpy.array(lengths) - sorted(metres(line[0], line[-1]) for line in lines))), 0.03)

    def test_osmium_finds_every_reference_and_area(self) -> None:
        self.write("moat.yaml", MOAT)
        for city in (TOWN, (*TOWN, region(-400, -3, 400, 4)), (*TOWN, region(0, 0, 500, 500)), ("moat.yaml",)):
            counts = self.report("export", *city, "-o", "city.osm")["features"]
            self.other("osmium", "check-refs", "--check-relations", "city.osm")
            areas = self.other("osmium", "export", "--geometry-types=polygon", "-f", "text", "city.osm")
            self.assertEqual(len(areas.splitlines()), counts["building"] + counts["park"] + counts["water"])
        self.assertIn('role="inner"', (self.folder / "city.osm").read_text())

    def test_cars_can_cross_sumo_s_network(self) -> None:
        self.output("export", *TOWN, "-o", "city.osm")
        self.other("netconvert", "--xml-validation", "never", "--osm-files", "city.osm", "-o", "city.net.xml")
        network = ElementTree.parse(self.folder / "city.net.xml").getroot()
        edges = {edge.attrib["id"] for edge in network.iter("edge") if "function" not in edge.attrib}
        onward: dict[str, set[str]] = defaultdict(set)
        back: dict[str, set[str]] = defaultdict(set)
        for turn in (turn.attrib for turn in network.iter("connection") if turn.attrib["from"] in edges):
            onward[turn["from"]].add(turn["to"])
            back[turn["to"]].add(turn["from"])
        self.assertGreater(len(edges), 100)
        self.assertEqual(reached(onward, min(edges)), edges)
        self.assertEqual(reached(back, min(edges)), edges)


class Command(ExportTest):
    def test_the_bytes_depend_only_on_the_city(self) -> None:
        self.output("generate", *TOWN, "-o", "city.npz")
        german = {**os.environ, "LC_ALL": "de_DE", "LOCPATH": str(BIN.parent / "tests")}
        for ending in ("geojson", "osm", "csv"):
            self.output("export", *TOWN, "--threads=1", "-o", f"a.{ending}")
            self.output("export", *TOWN, "--threads=5", "--isa=scalar", "-o", f"b.{ending}", env=german)
            self.output("export", "city.npz", "-o", f"c.{ending.upper()}")
            self.assertEqual(len({(self.folder / name).read_bytes()
                                  for name in (f"a.{ending}", f"b.{ending}", f"c.{ending.upper()}")}), 1, ending)

    def test_bad_usage_is_named(self) -> None:
        self.refuse(2, "give -o FILE", "export")
        self.refuse(2, "city.shp: export goes by the output's ending; give it one from: geo", "export", "-ocity.shp")
        self.refuse(2, "WEST,SOUTH,EAST,NORTH", "export", "--region=1,2,3", "-o", "city.csv")
        self.refuse(2, "south is 5 and its north is 5", "export", region(0, 5, 1, 5), "-o", "city.csv")
        self.refuse(2, "east is inf", "export", "--region=0,0,1e999,1", "-o", "city.csv")
        self.refuse(2, "reaches a pole", "export", *TOWN, "--origin=-90,0", "-o", "city.osm")
        self.refuse(1, "cannot write", "export", "-o", "missing/city.csv")

    def test_nothing_to_write_leaves_the_old_file(self) -> None:
        for name in ("city.geojson", "city.osm", "city.csv"):
            self.write(name, "old")
            self.refuse(2, "the region has no", "export", *TOWN, "--region=900km,0,901km,1km", "-o", name)
        self.refuse(2, "the city has no buildings", "export", "--size=1km", "--buildings=0", "-o", "new.csv")

    def test_a_full_disk_leaves_the_old_file(self) -> None:
        self.write("city.geojson", "old")
        self.refuse(1, "city.geojson: cannot write", "export", *TOWN, "-o", "city.geojson",
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)))

    def test_a_damaged_district_is_refused(self) -> None:
        column = self.tables(*TOWN)["roads/from"].tobytes()
        whole = (self.folder / "city.npz").read_bytes()
        (self.folder / "city.npz").write_bytes(whole.replace(column, b"\xff" * len(column)))
        self.refuse(2, "city.npz: district 0: damaged", "export", "city.npz", "-o", "city.osm")


if __name__ == "__main__":
    unittest.main()
