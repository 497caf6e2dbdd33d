"""Says in plain words why a line is not TOML. `tomllib`'s own message only chooses among these."""

import re
from itertools import chain

from startable.engine.errors import quote

_LIKELY_CAUSES = (
    ("[=\\[,]\\s*[“”‘’„]", 'It has curly quotes where TOML needs straight ones (").'),
    ("[\xa0\u202f\u200b\ufeff]", "It has a no-break or invisible space where TOML needs a plain one."),
    (r"=\s*[−–]\d", "It has a dash where TOML needs a plain minus (-)."),
    (r"^[^{\"']*=[^{\"']*\s[\w.-]+\s*=", "Put each key on a line of its own."),
    (r"(?i)=\s*\[?\s*\d+(\s*[-–:]\s*\d|\s*[a-z])", 'Only a plain number goes without quotes. Write "1-4" or "2 blue".'),
    (r"=\s*\d+,\s*\d", "Write a number without a comma, and a list in square brackets."),
    (r"[=\[,]\s*0\d", "Write a number without a zero in front."),
    (r"(?i)=\s*(true|false|yes|no)\s*(#|$)", "Write true or false, in small letters."),
    (r"=\s*#[0-9a-fA-F]{6}\b", 'A colour needs quotes, as in "#f0574f".'),
    (r"=\s*(#|$)", "The key has no value."),
    (r"=\s*(?!true|false)[^\W\d]", 'Text needs quotes, as in name = "Pit".'),
    (r"=\s*\[(.*,)?\s*(?!true|false)[^\W\d]", 'Each text in a list needs quotes, as in ["f11", "g11"].'),
    (r"=\s*\"[^\"]*\"[^\s,\]}#].*\"", 'A text ends at its second ". To have a " in it, put it in single quotes.'),
    (r"^\s*[\w.-]+\s*:|[{,]\s*[\w.-]+\s*:", "Write = between a key and its value, not a colon."),
    ("^```", "Leave out the ``` lines, which came along from a web page or a chat."),
    (r"^\s*(//|;)", "A comment begins with #."),
    (r'^[^=#"]*[^\0-\x7f]', "A key or an id has only plain letters and digits; accents are for names and texts."),
    (r"^\s*\[*[\w.-]+ +[\w-][\w. -]*(=|\])", "A key or an id has no spaces. Join its words with _ or -."),
)
"""A sign in the line, and what it most likely means."""

_SURE_REASONS = (
    (r"Unescaped|Invalid hex|Escaped", 'In "double quotes" a \\ has a special meaning. Write / or \\\\ instead.'),
    (r"(Illegal|Found invalid) character '\\n'|Unterm|Expected \"'", 'A text needs a straight quote (") to close it.'),
    ("Illegal character|Found invalid", "It has an invisible control character. Type the line again."),
)
"""The start of `tomllib`'s message, and what it means whatever the line holds."""
_BY_REASON = (
    ("Unclosed array", "A list needs commas between its items, and a ] at its end. The cause may be a line above."),
    ("Unclosed inline", "A table in { } needs commas between its keys, and its } on the same line."),
    (r"Expected '\]", "A heading is an id or a dotted key in square brackets, such as [cards.pit]."),
    ("Expected '='", "A key needs = and a value. A text of several lines needs three quotes before and after it."),
    (
        "Expected newline",
        "Something follows its value. Put each key on a line of its own, and all of a text in quotes.",
    ),
    ("Invalid initial", "A key is missing. In { }, no comma follows the last key, and all stays on one line."),
    (
        "Invalid value|Invalid date",
        "A value is a number, true, false, a text in quotes, a list in [ ] or a table in { }.",
    ),
)
"""The same, for a line with none of the signs."""
_ANY_LINE = "A line is a [heading], a key = value or a # comment. A drawing needs three quotes before and after it."


def explain(message: str, lines: list[str]) -> tuple[int, str]:
    """The number of the line, or 0 if it is not known, and the problem."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.DOTALL)
    if not found:
        if "digits" in message:
            return 0, "it has a number that is far too long."
        return 0, "this is not valid TOML: it ends inside a text or a list. Look for a missing quote or bracket."
    reason, number = found[1], min(int(found[2]), len(lines))
    line = lines[number - 1]
    if re.match("Cannot (overwrite|declare|mutate|redefine)|Duplicate", reason):
        return number, f"{quote(line.strip())} sets something twice: an earlier line has the same key or heading."
    return number, f"{quote(line.strip())} is not valid TOML. {_cause(reason, line[:500])}"


def _cause(reason: str, line: str) -> str:
    return next(
        chain(
            (cause for start, cause in _SURE_REASONS if re.match(start, reason)),
            (cause for sign, cause in _LIKELY_CAUSES if re.search(sign, line)),
            (cause for start, cause in _BY_REASON if re.match(start, reason)),
        ),
        _ANY_LINE,
    )
