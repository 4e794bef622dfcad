"""Making the glossary's terms tappable in a lesson's own text."""

import re
from functools import cache

from markupsafe import Markup

from turing.learning.unit.glossary import Term, glossary

BUTTON = Markup(
    '<button type="button" class="term" aria-expanded="false" data-means="{}">{}</button>'
)


@cache
def forms() -> dict[str, Term]:
    return {form.lower(): term for term in glossary().values() for form in (term.name, *term.also)}


@cache
def pattern() -> re.Pattern[str]:
    """Code, links and tags match first, so that nothing inside them is taken for a term."""
    words = "|".join(map(re.escape, sorted(forms(), key=len, reverse=True)))
    return re.compile(rf"(?is)<(code|a)\b.*?</\1>|<[^>]*>|(?<![\w-])({words})s?(?![\w-])")


def with_terms(html: Markup) -> Markup:
    """Each term once, where it first comes."""
    seen = set()

    def tappable(found: re.Match[str]) -> str:
        term = forms()[found[2].lower()] if found[2] else None
        if not term or term.name in seen:
            return found[0]
        seen.add(term.name)
        return str(BUTTON.format(term.means, Markup(found[0])))

    return Markup(pattern().sub(tappable, str(html)))
