"""Words for days and times in English, Central Kurdish and Chinese, reduced to short English ones."""

import re
from functools import cache

from babel import Locale

from domain.fold import plain

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

# What Babel does not have. The Kurdish and Chinese words are model-written.
_SPELLINGS = {
    "": "at|on|the|of|this|coming|o'clock|kick-off|kickoff|ko|@|کاتژمێر|سەعات|ڕۆژی|لە|ی|"
    "這|这|這個|本|的|開賽|開球|開波",
    "today": "ئەمڕۆ|ئەمرۆ|今天|今日",
    "today night": "tonight|tonite|ئەمشەو|今晚",
    "today pm": "this evening|this afternoon",
    "today am": "this morning|今早",
    "tomorrow": "tmrw|tmr|tomorow|tommorow|tommorrow|سبەی|سبەینێ|سبەینی|سبەینە|明天|明日|聽日",
    "tomorrow night": "明晚|聽晚|سبەی شەو",
    "tomorrow am": "明早|聽朝",
    "overmorrow": "day after tomorrow|دووسبەی|دوو سبەی|後天|后天|後日",
    "next": "داهاتوو",
    "nextweek": "next week|下|下個|下个",
    "am": "a.m.|a.m|morning|in the morning|بەیانی|پێش نیوەڕۆ|پ.ن|上午|早上|凌晨|清晨",
    "pm": "p.m.|p.m|afternoon|evening|in the afternoon|in the evening|ئێوارە|دوای نیوەڕۆ|پاش نیوەڕۆ|د.ن|下午|傍晚",
    "night": "شەو|晚上|晚間|夜晚|深夜|半夜",
    "noon": "midday|نیوەڕۆ|中午",
    "midnight": "نیوەشەو|午夜",
    "in": "دوای|پاش",
    "hours": "小時|個小時|小时|个小时",
    "30 minutes": "半小時|半個小時|نیو کاتژمێر|نیو سەعات",
    "minutes": "خولەک|دەقە|分鐘|分钟",
    "later": "後|后|之後|تر",
    "tue": "tues",
    "wed": "weds",
    "thu": "thur|thurs",
    "sun": "週天|周天|星期天|禮拜天",
    "sep": "sept",
    "jan": "کانونی دووەم",
    "dec": "کانوونی یەکەم",
}
_NUMERALS = "零一二三四五六七八九"
_CHINESE_NUMBER = re.compile(f"[{_NUMERALS}十兩]{{1,3}}(?= ?[點点時时月日號号分]| hours| minutes)")
_CHINESE_DATE = re.compile(r"(?:(\d{4}) ?年 ?)?(1[0-2]|0?[1-9]) ?月 ?(\d\d?) ?[日號号]?")
_CHINESE_WEEKDAY = re.compile(r"\(([一二三四五六日])\)")
_CHINESE_CLOCK = re.compile(r"(\d\d?) ?[點点時时][鐘整]?(?:(半)|(\d\d?)分?)?")
_KURDISH_HOURS = re.compile(r"(?<=\d) ?(?:کاتژمێر|سەعات)ی?+(?! ?\d)")


def in_english(text: str) -> str:
    """Unknown words are left as they are.

    >>> in_english("週六 晚上8點半")
    'sat night 8:30'
    """
    pattern, meanings = _vocabulary()
    text = _KURDISH_HOURS.sub(" hours", plain(text))
    text = _CHINESE_WEEKDAY.sub(r"週\1", text).replace("個半小時", "小時30分鐘")
    text = pattern.sub(lambda word: f" {meanings[word[1] or word[2]]} ", text)
    if not text.isascii():
        text = _CHINESE_NUMBER.sub(_arabic_numerals, text)
        text = _CHINESE_DATE.sub(lambda m: f" {m[3]} {MONTHS[int(m[2]) - 1]} {m[1] or ''} ", text)
        text = _CHINESE_CLOCK.sub(lambda m: f" {m[1]}:{30 if m[2] else int(m[3] or 0):02} ", text)
    return " ".join(text.split())


def _arabic_numerals(number: re.Match[str]) -> str:
    tens, ten, units = number[0].replace("兩", "二").rpartition("十")
    if ten:
        units = (tens or "一") + (units or "零")
    return units.translate(str.maketrans(_NUMERALS, "0123456789"))


@cache
def _vocabulary() -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {plain(word): meaning for meaning, words in _SPELLINGS.items() for word in words.split("|")}
    for locale in Locale("en"), Locale("ckb"):
        meanings |= {plain(name): MONTHS[n - 1] for n, name in locale.months["format"]["wide"].items()}
        for n, name in locale.days["format"]["wide"].items():
            spaced = name.replace("شەممە", " شەممە")
            meanings |= {plain(form): WEEKDAYS[n] for form in (name, spaced, name.replace("مم", "م"))}
    for weekday, numeral in zip(WEEKDAYS, "一二三四五六日", strict=True):
        meanings |= {week + numeral: weekday for week in ("週", "周", "星期", "禮拜", "礼拜")}

    words = sorted(meanings, key=len, reverse=True)
    chinese = "|".join(word for word in words if word >= "\u4e00")
    others = "|".join(re.escape(word) for word in words if word < "\u4e00")
    # Chinese has no spaces between words; Kurdish links a word to the next with ی.
    return re.compile(rf"({chinese})|(?<![^\W\d])({others})ی?(?![^\W\d])"), meanings
