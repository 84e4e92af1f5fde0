"""Random models, and what they mean by plain search. It shares no code with the compiler."""

from collections import deque

LETTERS = "abcd"


def random_rules(rng, variables=False):
    """{name: tree}. A rule uses later rules anywhere, and any rule of the first two at its end."""
    names = [f"g{n}" for n in range(rng.randint(1, 4))]

    def tree(later, depth):
        roll = rng.random()
        if depth == 0 or roll < 0.25:
            if later and rng.random() < 0.35:
                return ("goal", rng.choice(later))
            mark = rng.choice(["", "x", "x", "new x", "y", "x, new y"]) if variables else ""
            return ("action", rng.choice(LETTERS), mark)
        if roll < 0.8:
            parts = [tree(later, depth - 1) for _ in range(rng.randint(2, 3))]
            return ("seq" if roll < 0.6 else "|", *parts)
        return (rng.choice("*+?"), tree(later, depth - 1))

    rules = {name: tree(names[max(n + 1, 2) :], 3) for n, name in enumerate(names)}
    for name in names[:2]:
        if rng.random() < 0.4:
            again = ("seq", tree(names[2:], 1), ("goal", rng.choice(names[:2])))
            rules[name] = ("|", rules[name], again)
    if variables:
        first = ("seq", ("action", "a", "new x"), ("action", "b", "new y, x"), ("goal", "g0"))
        rules = {"top": (rng.choice("+?"), first)} | rules
    return rules


def written(rules):
    def text(node):
        kind, *parts = node
        if kind == "action":
            return f'"{parts[0]}"' + (f"<{parts[1]}>" if parts[1] else "")
        if kind == "goal":
            return parts[0]
        if kind in "*+?":
            return f"({text(parts[0])}){kind}"
        return "(" + (" | " if kind == "|" else " ").join(map(text, parts)) + ")"

    return "\n".join(f"{name} = {text(body)}" for name, body in rules.items())


def least_edits(rules, word, objects=None):
    """A shortest path over (events read, what is left to do, the variables' objects)."""
    queue = deque([(0, 0, (("goal", next(iter(rules))),), ())])
    seen = set()
    while True:
        cost, read, todo, held = queue.popleft()
        if (read, todo, held) in seen:
            continue
        seen.add((read, todo, held))
        if read == len(word) and not todo:
            return cost
        if read < len(word):
            queue.append((cost + 1, read + 1, todo, held))
        if not todo:
            continue
        (kind, *parts), rest = todo[0], todo[1:]
        if kind == "action":
            marks = parts[1].split(", ") if parts[1] else []
            takes = [mark for mark in marks if " " not in mark]
            sets = [mark[4:] for mark in marks if " " in mark]
            freed = tuple(pair for pair in held if pair[0] not in sets)
            queue.append((cost + 1, read, rest, freed))
            if read < len(word):
                queue.append((cost + 1, read + 1, rest, freed))
                thing = objects and objects[read]
                if word[read] == parts[0] and all(dict(held).get(v, thing) == thing for v in takes):
                    now = dict(held) | dict.fromkeys(takes + sets, thing)
                    queue.appendleft((cost, read + 1, rest, tuple(sorted(now.items()))))
        else:
            queue.extendleft((cost, read, way + rest, held) for way in _ways(kind, parts, rules))


def _ways(kind, parts, rules):
    match kind:
        case "goal":
            return [(rules[parts[0]],)]
        case "seq":
            return [tuple(parts)]
        case "|":
            return [(part,) for part in parts]
        case "?":
            return [(), tuple(parts)]
    again = (parts[0], ("*", parts[0]))
    return [again] if kind == "+" else [(), again]
