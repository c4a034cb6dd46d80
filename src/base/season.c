#include "base/season.h"

/* Gregorian Easter Sunday as a day of March: 32 is the first of April. */
static int
easter_in_march(int year)
{
    int golden = year % 19, century = year / 100;
    int moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30;
    int full = moon - (moon == 29 || (moon == 28 && golden > 10));
    int weekday = (year + year / 4 + full + 2 - century + century / 4) % 7;

    return 28 + full - weekday;
}

const char *
season_outfit(GDateTime *today)
{
    int year, month, day;

    g_date_time_get_ymd(today, &year, &month, &day);
    int date = month * 100 + day;
    int past_easter = (month - 3) * 31 + day - easter_in_march(year);

    if (date >= 1231 || date <= 102)
        return "partyHat";
    if (date >= 1201 && date <= 1226)
        return "santaHat";
    if (date >= 1001 && date <= 1101)
        return "witchHat";
    if (past_easter >= -2 && past_easter <= 1)
        return "bunnyEars";
    if (date >= 621 && date <= 831)
        return "sunglasses";
    return "none";
}
