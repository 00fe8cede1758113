"""What a predicate's name is in English: a noun, a verb, an adjective or a preposition."""

import re

PREPOSITIONS = "at|on|in|inside|near|under|above|below|behind|beside|before|after|to|of|by|with"
_ADJECTIVES = (
    "up|off|open|free|clear|full|empty|busy|dirty|ready|idle|lit|done|dead|wet|hot|safe|seen"
)
_ENDINGS = r"\w{2,}ing|\w{2,}[^e]ed|\w+(?:able|ible|ive|ent|ful|ous|ken|zen|den|een|own)"
_PREDICATIVE = re.compile(rf"(?:\w+_)?(?:{PREPOSITIONS}|{_ADJECTIVES}|{_ENDINGS})")
_VERB = re.compile(r"(?:is|has|can)_\w+|[a-z]{2,}[^su_]s(?:_\w+)?")


def spaced(name: str) -> str:
    return name.replace("_", " ")


def is_noun(name: str) -> bool:
    """
    >>> [name for name in ("key", "speed", "dirty", "next_to", "needs", "bus") if is_noun(name)]
    ['key', 'speed', 'bus']
    """
    return not (_PREDICATIVE.fullmatch(name) or _VERB.fullmatch(name))


def plural(noun: str) -> str:
    """
    >>> plural("city"), plural("key"), plural("box")
    ('cities', 'keys', 'boxes')
    """
    return re.sub(r"(?<=[^aeou])y$", "ie", re.sub(r"(s|x|sh|ch)$", r"\1e", noun)) + "s"


def negated(statement: str) -> str:
    """
    >>> negated("x is running"), negated("x needs y")
    ('x is not running', 'it is false that x needs y')
    """
    if statement.startswith("there is a "):
        return statement.replace("there is a ", "there is no ", 1)
    if " is " in statement and " and " not in statement:
        return statement.replace(" is ", " is not ", 1)
    return f"it is false that {statement}"


def verb_phrase(name: str) -> str:
    """Such as "needs" or "is dirty"; empty for a noun."""
    if is_noun(name):
        return ""
    return spaced(name) if _VERB.fullmatch(name) else f"is {spaced(name)}"


def is_predicative(name: str) -> bool:
    """Whether it follows "is"."""
    return verb_phrase(name) == f"is {spaced(name)}"


def reads_plainly(name: str, arity: int) -> bool:
    """Whether the verb phrase makes a statement, after one argument and before any second.

    >>> [n for n in ("at", "clear", "supports", "robot_at", "has_key") if reads_plainly(n, 2)]
    ['at', 'supports', 'has_key']
    """
    is_simple = "_" not in name or name.startswith(("is_", "has_", "can_"))
    misfit = {1: PREPOSITIONS, 2: _ADJECTIVES}.get(arity, ".*")
    return is_simple and not is_noun(name) and not re.fullmatch(misfit, name)


def is_verb(name: str) -> bool:
    return bool(_VERB.fullmatch(name))
