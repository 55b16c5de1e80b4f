TIME_FORMAT = "H:i"

# Ours are used like Django's, as in `day|date:"DAY_FORMAT"`. Every language must define each of them.
LONG_DATE_FORMAT = "j F Y"  # 5 January 2027
DAY_FORMAT = "l j F"  # Tuesday 5 January
DAY_DATE_FORMAT = "l j F Y"  # Tuesday 5 January 2027
DAY_TIME_FORMAT = "l j F, H:i"  # Tuesday 5 January, 19:30
SHORT_DAY_DATE_FORMAT = "D j M Y"  # Tue 5 Jan 2027
SHORT_MONTH_DAY_FORMAT = "j M"  # 5 Jan
SHORT_YEAR_MONTH_FORMAT = "M Y"  # Jan 2027
WEEKDAY_TIME_FORMAT = "D H:i"  # Tue 19:30
ZONED_TIME_FORMAT = "H:i T"  # 19:30 GMT
ABBREVIATED_DATE_FORMAT = "j M Y"  # 5 Jan 2027
MOMENT_FORMAT = "D j M Y, H:i"  # Tue 5 Jan 2027, 19:30
EXACT_MOMENT_FORMAT = "j M Y, H:i:s T"  # 5 Jan 2027, 19:30:05 GMT
