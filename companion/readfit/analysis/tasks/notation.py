"""The notation of `.task` files: text in, rules out, or the line and cause of a mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from readfit.errors import ReadfitError

MAX_CHARACTERS = 500_000
NAME = r"[^\W\d](?:[\w.-]*\w)?"

# A rule runs until the next `name =`, so it can be laid out over any number of lines.
_GRAMMAR = rf"""
start: (rule | known)*
rule: HEAD "=" "|"? choice
?choice: sequence ("|" sequence)*
?sequence: repeat+
?repeat: atom | repeat TIMES
?atom: action | goal | "(" choice ")"
action: TEXT ("<" variable ("," variable)* ">")?
variable: NAME NAME?
goal: ARROW? NAME
known: "@known" TEXT ":" NAME did? instead? after? within?
did: TEXT
instead: "for" TEXT
after: "after" TEXT
within: "in" NAME (">" NAME)*
HEAD.2: /{NAME}(?=\s*=)/
NAME: /{NAME}(?![\w.-]*\s*=)/
ARROW: "->" | "→"
TIMES: /[*+?]/
TEXT: /"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|[“„][^“”\n]*[”“]|‘[^’\n]*’/
%ignore /\s+|#[^\n]*/
"""
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
KINDS = ("wrong", "extra", "missing", "abandoned")


@dataclass(frozen=True)
class Action:
    name: str
    line: int
    takes: tuple[str, ...] = ()  # variables whose object it must have
    sets: tuple[str, ...] = ()  # variables that take its object


@dataclass(frozen=True)
class Goal:
    name: str
    line: int
    jump: bool  # it takes the place of the current goal, and is no part of it


@dataclass(frozen=True)
class Group:
    operator: str  # sequence, choice, *, + or ?
    parts: tuple["Expression", ...]


Expression = Action | Goal | Group


@dataclass(frozen=True)
class Rule:
    body: Expression
    line: int


@dataclass(frozen=True)
class Known:
    """A kind of incident that the analyst has named. A part that is left out matches anything."""

    name: str
    kind: str
    action: str | None = None
    expected: str | None = None
    after: str | None = None
    goals: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = (("", self.action), ("for ", self.expected), ("after ", self.after))
        words = [f"{word}{quote(text)}" for word, text in parts if text is not None]
        place = [f"in {' > '.join(self.goals)}"] if self.goals else []
        return " ".join([f"@known {quote(self.name)}:", self.kind, *words, *place])


def quote(action: str) -> str:
    """An action as it is written in a model."""
    text = re.sub(r'["\\]', r"\\\g<0>", action)
    return '"' + text.replace("\n", r"\n").replace("\r", r"\r").replace("\t", r"\t") + '"'


def mistake(line: int, cause: str) -> ReadfitError:
    return ReadfitError(f"line {line}: {cause}")


def leaves(expression: Expression) -> Iterator[Action | Goal]:
    if isinstance(expression, Group):
        for part in expression.parts:
            yield from leaves(part)
    else:
        yield expression


def parse(text: str) -> tuple[dict[str, Rule], tuple[Known, ...]]:
    """The rules, the whole dialogue first, and the named incidents."""
    if len(text) > MAX_CHARACTERS:
        raise ReadfitError(f"a model can have at most {MAX_CHARACTERS:,} characters.")
    rules: dict[str, Rule] = {}
    statements = _statements(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    for statement in (s for s in statements if s.data == "rule"):
        (head,) = _tokens(statement)
        if head in rules:
            cause = f"{head} is already defined on line {rules[head].line}. Join the two with |."
            raise mistake(_line(head), cause)
        rules[str(head)] = Rule(_expression(_trees(statement)[0]), _line(head))
    if not rules:
        raise ReadfitError('there is no rule. A rule looks like: save = "menu" "save"')
    _check_names(rules)
    return rules, tuple(_known(s, rules) for s in statements if s.data == "known")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _statements(text: str) -> list[Tree[Token]]:
    try:
        return _trees(_parser().parse(text))
    except UnexpectedCharacters as error:
        if error.char in "\"'“”‘’„":
            raise mistake(error.line, "a quotation mark is not closed.") from None
        cause = f'{error.char!r} has no meaning here. A rule looks like: name = "action" goal'
        raise mistake(error.line, cause) from None
    except UnexpectedToken as error:
        token, wanted = error.token, error.accepts
        line = _line(token)
        if ended := token.type in ("$END", "HEAD") or token == "@known":
            # The mistake is in the rule that stops short, not in the one after it.
            before = text if token.type == "$END" else text[: token.start_pos]
            rows = enumerate(before.split("\n"), 1)
            line = max((n for n, row in rows if row.strip()[:1] not in ("", "#")), default=1)
        if "MORETHAN" in wanted and "HEAD" not in wanted:
            cause = "a < is not closed."
        elif "RPAR" in wanted and ended:
            cause = "a ( is not closed."
        elif token == ")" and "HEAD" in wanted:
            cause = "a ) has no ( before it."
        elif wanted == {"NAME"} and text[: token.start_pos].rstrip().endswith(("->", "→")):
            cause = "-> goes on to a goal. Between actions, a space is enough."
        elif "LPAR" in wanted and "TIMES" not in wanted:
            cause = "an action or a goal is missing" + ("." if ended else f" before {token}.")
        elif "HEAD" in wanted:
            cause = f'{token} is out of place. A rule looks like: name = "action" goal'
        else:
            cause = 'a named incident looks like: @known "name": extra "action" in goal'
        raise mistake(line, cause) from None


def _trees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def _line(token: Token) -> int:
    return token.line or 1


def _text(token: Token) -> str:
    return re.sub(r"""\\([nrt"'\\])""", lambda m: _ESCAPES.get(m[1], m[1]), token[1:-1])


def _expression(tree: Tree[Token]) -> Expression:
    tokens = _tokens(tree)
    if tree.data == "goal":
        return Goal(str(tokens[-1]), _line(tokens[-1]), len(tokens) > 1)
    if tree.data != "action":
        return Group(str(tokens[0] if tokens else tree.data), tuple(map(_expression, _trees(tree))))
    name, line = _text(tokens[0]), _line(tokens[0])
    variables = [[str(word) for word in _tokens(variable)] for variable in _trees(tree)]
    if not name:
        raise mistake(line, "an action has no name. Put ? after a part that can be left out.")
    if any(words[:-1] not in ([], ["new"]) for words in variables):
        raise mistake(line, "a variable is written <file> or <new file>.")
    takes, sets = (tuple(words[-1] for words in variables if len(words) == n) for n in (1, 2))
    return Action(name, line, takes, sets)


def _check_names(rules: dict[str, Rule]) -> None:
    parts = [leaf for rule in rules.values() for leaf in leaves(rule.body)]
    bound = {name for part in parts if isinstance(part, Action) for name in part.sets}
    for part in parts:
        if isinstance(part, Goal) and part.name not in rules:
            cause = f'the goal {part.name} is not defined. If it is an action, write "{part.name}".'
            raise mistake(part.line, cause)
        if isinstance(part, Action) and (unset := sorted(set(part.takes) - bound)):
            cause = (
                f"nothing sets <{unset[0]}>. Write <new {unset[0]}> on the action that picks it."
            )
            raise mistake(part.line, cause)


def _known(tree: Tree[Token], rules: dict[str, Rule]) -> Known:
    name, kind = _tokens(tree)
    parts = {str(part.data): _tokens(part) for part in _trees(tree)}
    goals = tuple(map(str, parts.get("within", ())))
    if kind not in KINDS:
        raise mistake(_line(kind), f"{kind} is not one of {', '.join(KINDS)}.")
    if undefined := [goal for goal in goals if goal not in rules]:
        raise mistake(_line(kind), f"the goal {undefined[0]} is not defined.")
    did, instead, after = (
        _text(parts[key][0]) if key in parts else None for key in ("did", "instead", "after")
    )
    return Known(_text(name), str(kind), did, instead, after, goals)
