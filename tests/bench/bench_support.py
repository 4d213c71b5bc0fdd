"""Runs conurb-bench and reads its results."""

import json
from typing import Any

from programs import ProgramTest

ONCE = ("--benchmark_repetitions=1", "--benchmark_min_time=1x")
# The look with the least to compile and draw.
PLAINEST = ("--detail=boxes", "--facade=flat", "--shadows=off", "--ambient-occlusion=off")


class BenchTest(ProgramTest):
    program = "conurb-bench"

    def results(self, *arguments: str) -> Any:
        return json.loads(self.output(*arguments, "--benchmark_format=json"))

    def rows(self, *arguments: str) -> dict[str, Any]:
        return {entry["name"]: entry for entry in self.results(*arguments, *ONCE)["benchmarks"]}
