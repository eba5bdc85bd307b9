"""JavaScript, on Node."""

import posixpath
import re

from grader.runner.languages import JAVASCRIPT
from grader.runner.recipes.recipe import SHIMS, Recipe, strip_comments_and_literals


def make_recipe(tools: dict[str, str], entry: str, sources: dict[str, str], memory_mb: int) -> Recipe:
    node, name, source = tools["node"], posixpath.basename(entry), sources[entry]
    run_files = {
        f"node_modules/{package}/index.js": (SHIMS / f"{package}.cjs").read_text()
        for package in ("prompt-sync", "readline-sync")
        if any(package in text for text in sources.values())
    }
    # Students seldom hand in the package.json that made their file a module, or not one.
    is_module = re.search(r"^[ \t]*(import\s+[\w{*]|export\s)", strip_comments_and_literals(source), re.MULTILINE)
    run_files["package.json"] = '{"type": "module"}' if is_module else "{}"
    if not name.endswith(JAVASCRIPT.suffixes):
        run_files[name := f"{name}.js"] = source
    flags = ["--no-warnings", "--v8-pool-size=1", f"--max-old-space-size={memory_mb}", "--require", "{build}/shim.cjs"]
    return Recipe(
        compile=[node, "--check", f"./{name}"],
        build_files={"shim.cjs": (SHIMS / "shim.cjs").read_bytes()},
        run=[node, *flags, f"./{name}"],
        environment={"PLAYGRADE_CRYPTO": "yes" * any("crypto" in text for text in sources.values())},
        run_files=run_files,
        original_names={posixpath.join(posixpath.dirname(entry), name): entry},
        notifies_reads=not re.search(r"readline(?!-sync)|stdin", source),
        extra_seconds=0.5,
        extra_mb=512,
    )
