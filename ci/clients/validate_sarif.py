"""Validates the SARIF of each C file in a directory. Usage: validate_sarif.py BINARY DIRECTORY SCHEMA"""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema  # type: ignore[import-untyped]


def main() -> None:
    binary, directory, schema_file = sys.argv[1:]
    schema = json.loads(Path(schema_file).read_text(encoding="utf-8"))
    validator = jsonschema.Draft7Validator(schema, format_checker=jsonschema.FormatChecker())
    assert not validator.is_valid({"version": "2.1.0", "runs": [{}]}), "the schema accepts a run with no tool"

    def report(*arguments: str) -> bytes:
        return subprocess.check_output([binary, "check", *arguments], cwd=directory)

    Path(directory, "does not parse é.c").write_text("int f( {\n", encoding="utf-8")
    entries = json.loads(report("trusted.c"))["incomplete"]
    reasons = [{"id": entry["id"], "reason": "Reviewed."} for entry in entries if "id" in entry]
    assert reasons, "trusted.c has nothing to justify"
    Path(directory, "justify.json").write_text(json.dumps([*reasons, {"id": "ADMITTED:0", "reason": "Lapsed."}]))

    cases = [[file.name] for file in sorted(Path(directory).glob("*.c"))]
    cases += [["trusted.c", "--justify", "justify.json"], ["search.c", "--want", "eva"], ["/absent.c"]]
    for arguments in cases:
        validator.validate(json.loads(report(*arguments, "--timeout", "1", "--format", "sarif")))
    print(f"{len(cases)} reports are valid SARIF 2.1.0")


if __name__ == "__main__":
    main()
