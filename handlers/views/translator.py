"""Words, dates and numbers in a group's language and time zone."""

import gettext
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.dates import format_date, format_datetime
from markupsafe import Markup, escape

from domain.fold import tidy
from domain.text import Text
from handlers.views import direction
from handlers.views.charts.lettering import drawable

LANGUAGES = {"en": "English", "ckb": "کوردی", "zh": "繁體中文"}
_BABEL_LOCALES = {"zh": "zh_Hant"}
CLIENT_CODES = {"ckb": "ku"}
"""The two-letter code that a Telegram client may use for a language whose own has three."""


class Translator:
    """`tr("Saved, {name}.", name=name)` is HTML with every value escaped; `tr.plain` is for buttons and pop-ups.

    Templates hold no markup, so a translation cannot break a message.
    """

    def __init__(self, language: str, zone: tzinfo | None, now: datetime) -> None:
        self.language = language
        self.zone = zone or UTC
        self.now = now
        self._catalogue = _catalogue(language)
        self._is_right_to_left = direction.is_right_to_left(LANGUAGES[language])
        self.comma = "، " if self._is_right_to_left else ", "

    def __call__(self, template: str, /, **values: object) -> Markup:
        return escape(self._directed(self._catalogue.gettext(template))).format(**self._shown(values))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> Markup:
        return escape(self._directed(self._catalogue.ngettext(one, many, n))).format(n=n, **self._shown(values))

    def plain(self, template: str, /, **values: object) -> str:
        return self._directed(self._catalogue.gettext(template)).format(**self._shown(values))

    def show(self, value: object) -> str:
        """Any value as words: a Text is translated, a moment is local, and a name or figure keeps its order."""
        if isinstance(value, Markup):
            return Markup(direction.isolated(direction.unbroken(value))) if self._is_right_to_left else value
        if isinstance(value, Text):
            return self.plain(value.template, **value.values)
        if isinstance(value, datetime):
            return self.moment(value)
        if self._is_right_to_left:
            return direction.isolated(direction.unbroken(str(value)))
        words = str(value).replace(direction.RIGHT_TO_LEFT, "")  # a typed one would turn the whole message
        # Unisolated, a right-to-left name would turn the numbers beside it around.
        return direction.isolated(words) if direction.is_right_to_left(words) else words

    def listed(self, shown: Iterable[str]) -> str:
        """Items that have been through `show`, in the order in which this language reads."""
        return self._directed("{items}").format(items=self.comma.join(shown))

    def speaking(self, language: str) -> "Translator":
        return Translator(language, self.zone, self.now)

    def for_charts(self) -> "Translator":
        """English, where no font here can draw this language."""
        return self if _has_font(self.language) else self.speaking("en")

    def moment(self, when: datetime) -> str:
        near = abs(when - self.now) < timedelta(days=180)
        # Translators: these two are date patterns, as in Unicode's CLDR.
        pattern = self.plain("EEE d MMM, HH:mm") if near else self.plain("EEE d MMM y, HH:mm")
        locale = babel_locale(self.language)
        return format_datetime(when.astimezone(self.zone), tidy(pattern), locale=locale) + (
            " UTC" if self.zone is UTC else ""
        )

    def day(self, day: date) -> str:
        return format_date(day, tidy(self.plain("d MMM")), locale=babel_locale(self.language))

    def weekday(self, day: date) -> str:
        return format_date(day, tidy(self.plain("EEE d MMM")), locale=babel_locale(self.language))

    def month(self, day: date) -> str:
        return format_date(day, tidy(self.plain("LLLL y")), locale=babel_locale(self.language))

    def _directed(self, template: str) -> str:
        return direction.sentence(template) if self._is_right_to_left else template

    def _shown(self, values: dict[str, object]) -> dict[str, object]:
        return {name: value if isinstance(value, int | float) else self.show(value) for name, value in values.items()}


def babel_locale(language: str) -> str:
    return _BABEL_LOCALES.get(language, language)


def spoken(language_code: str | None) -> str:
    """Our language for a Telegram client's, which may be `zh-hant` or nothing."""
    language = (language_code or "").partition("-")[0].lower()
    return next((ours for ours in LANGUAGES if language in (ours, CLIENT_CODES.get(ours))), "en")


@cache
def _has_font(language: str) -> bool:
    return drawable(LANGUAGES[language])


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled on first use, so that there is no build step to forget."""
    source = files("handlers.views") / "locales" / f"{language}.po"
    if not source.is_file():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    mofile.write_mo(compiled, pofile.read_po(BytesIO(source.read_bytes())))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
