"""Deterministic source generators. Each returns {file name: text}."""

import random
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

CLASSES_PER_FILE = 50
MAX_DEPTH = 6
LOAD_EVERY = 50  # 2% of classes have +load
CATEGORY_EVERY = 5  # N/5 categories, of three methods each
SHARED_SELECTORS = [f"sharedBehaviour{i}" for i in range(500)]
SHARED_WEIGHTS = [1 / rank for rank in range(1, 501)]  # Zipf: a few are everywhere
NOUNS = "title layout buffer delegate request cache frame session index state".split()


class AppClass(NamedTuple):
    name: str
    depth: int
    selectors: list[str]


def implementation(name: str, methods: list[str]) -> str:
    return "\n".join([f"@implementation {name}", *methods, "@end\n"])


def constant_methods(selectors: Iterable[str], first_value: int = 1) -> list[str]:
    return [f"- (long){s} {{ return {first_value + i}; }}" for i, s in enumerate(selectors)]


def class_family(prefix: str, superclass: str, class_count: int, selector_count: int) -> str:
    """Sibling classes that each implement the same selectors with their own code."""
    selectors = [f"message{i}" for i in range(selector_count)]
    return '#include "classes.h"\n' + "".join(
        f"@interface {prefix}{c} : {superclass}\n@end\n"
        + implementation(f"{prefix}{c}", constant_methods(selectors, c * selector_count))
        for c in range(class_count)
    )


def micro_classes() -> dict[str, str]:
    return {
        "poly.m": class_family("Poly", "Root", 64, 32),
        "wide.m": class_family("Wide", "Root", 2000, 20),
        "patched.m": class_family("Patched", "PatchedRoot", 1000, 2),
    }


def app_class(rng: random.Random, index: int, parent: AppClass) -> tuple[AppClass, str]:
    """15 methods: -exercise, 8 unique selectors, 2 overrides and 4 shared selectors."""
    selectors = [f"{rng.choice(NOUNS)}For{rng.choice(NOUNS).title()}{index}x{i}" for i in range(8)]
    selectors += rng.sample(parent.selectors, 2)
    while len(selectors) < 14:
        [shared] = rng.choices(SHARED_SELECTORS, SHARED_WEIGHTS)
        if shared not in selectors:
            selectors.append(shared)
    rng.shuffle(selectors)
    cls = AppClass(f"AppClass{index}", parent.depth + 1, selectors)

    # Four methods run. The others never do, but refer to selectors as real code does.
    methods = constant_methods(selectors[:4])
    methods += [f"- (long){s} {{ return [self {t}]; }}" for t, s in pairwise(selectors[3:])]
    total = " + ".join(f"[self {s}]" for s in selectors[:4])
    methods.append(f"- (long)exercise {{ return {total}; }}")
    if index % LOAD_EVERY == 7:
        methods.append("+ (void)load { loadCalls++; }")

    text = f"@interface {cls.name} : {parent.name} {{ long count{index}; id link{index}; }}\n"
    text += "".join(f"- (long){s};\n" for s in selectors) + "@end\n"
    text += implementation(cls.name, methods)
    if index % CATEGORY_EVERY == 3:
        text += f"@interface {cls.name} (Extras)\n@end\n"
        text += implementation(
            f"{cls.name} (Extras)", constant_methods(f"extraFeature{index}x{i}" for i in range(3))
        )
    return cls, text


def app(class_count: int) -> dict[str, str]:
    rng = random.Random(1)
    base = AppClass("AppObject", 0, [f"baseBehaviour{i}" for i in range(99)])
    files, starts = {}, range(0, class_count, CLASSES_PER_FILE)
    for start in starts:
        parents, text, uses = [base], '#include "app.h"\n', ""
        for index in range(start, min(start + CLASSES_PER_FILE, class_count)):
            cls, source = app_class(rng, index, base if rng.random() < 0.2 else rng.choice(parents))
            if cls.depth < MAX_DEPTH:
                parents.append(cls)
            text += source
            uses += f"if (shouldUse({index})) use([[{cls.name} alloc] init]);\n"
        files[f"classes{start}.m"] = f"{text}void useClasses{start}(void) {{\n{uses}}}\n"
    calls = "".join(f"void useClasses{s}(void); useClasses{s}();\n" for s in starts)
    base_text = implementation(base.name, constant_methods([*base.selectors, "exercise"]))
    return {
        "base.m": f'#include "app.h"\n{base_text}void useClasses(void) {{\n{calls}}}\n',
        **files,
    }
