// The weights are indexed by position in this table: refit them after any change but an append.
#include "engine/model/known_formats.h"

namespace inferex::full {
namespace {

using enum KnownFormat::Trust;
using atom::ascii_letter;
using atom::digit;
using atom::lower;
using atom::of;
using atom::upper;
using atom::word;

constexpr Atoms sign = of("+-");
constexpr Atoms low_hex = digit | atom::lower_hex;
constexpr Atoms up_hex = digit | atom::upper_hex;
constexpr std::string_view months = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";

constexpr KnownFormat formats[] = {
    {certain, "date", "a date", R"(\d{4}-\d{2}-\d{2})", digit, of("-")},
    {certain, "date", "a date", R"(\d{4}/\d{2}/\d{2})", digit, of("/")},
    {certain, "date", "a date", R"(\d{4}\.\d{2}\.\d{2})", digit, of(".")},
    {certain, "date", "a date", R"(\d{1,2}/\d{1,2}/\d{4})", digit, of("/")},
    {certain, "date", "a date", R"(\d{2}/\d{2}/\d{4})", digit, of("/")},
    {certain, "date", "a date", R"(\d{1,2}/\d{1,2}/\d{2})", digit, of("/")},
    {certain, "date", "a date", R"(\d{2}/\d{2}/\d{2})", digit, of("/")},
    {certain, "date", "a date", R"(\d{2}\.\d{2}\.\d{4})", digit, of(".")},
    {certain, "date", "a date", R"(\d{1,2}\.\d{1,2}\.\d{4})", digit, of(".")},
    {certain, "date", "a date", R"(\d{2}-\d{2}-\d{4})", digit, of("-")},
    {usual, "date", "a date", R"(\d{8})", digit, 0, R"((19|20)\d\d[01]\d[0-3]\d)"},
    {certain, "date", "a month and day", R"([A-Z][a-z]{2} +\d{1,2})", upper, lower,
     R"((Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d\d?)"},
    {usual, "month", "a month", "[A-Z][a-z]{2}", upper, lower, months},
    {usual, "month", "a month", "[A-Z][a-z]+", upper, lower,
     "January|February|March|April|May|June|July|August|September|October|November|December"},
    {usual, "weekday", "a day of the week", "[A-Z][a-z]{2}", upper, lower,
     "Mon|Tue|Wed|Thu|Fri|Sat|Sun"},
    {usual, "weekday", "a day of the week", "[A-Z][a-z]+", upper, lower,
     "(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"},
    {certain, "time", "a time", R"(\d{2}:\d{2}:\d{2})", digit, of(":")},
    {certain, "time", "a time", R"(\d{1,2}:\d{2}:\d{2})", digit, of(":")},
    {certain, "time", "a time", R"(\d{1,2}:\d{1,2}:\d{1,2})", digit, of(":")},
    {certain, "time", "a time", R"(\d{2}:\d{2})", digit, of(":"), R"([0-2]\d:[0-5]\d)"},
    {certain, "time", "a time", R"(\d{1,2}:\d{2})", digit, of(":"), R"((\d|[0-2]\d):[0-5]\d)"},
    {certain, "meridiem", "AM or PM", "[AP]M", upper, 0},
    {usual, "offset", "a time zone offset", R"([+-]\d{2}:\d{2})", sign, of(":")},
    {usual, "offset", "a time zone offset", R"([+-]\d{4})", sign, digit, R"([+-][01]\d[03]0)"},
    {certain, "ip", "an IPv4 address", R"(\d{1,3}(?:\.\d{1,3}){3})", digit, of(".")},
    {certain, "ip", "an IPv6 address", "[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}", low_hex | of(":"),
     of(":"),
     "([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,4})?::([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,3})?|"
     "[0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}"},
    {certain, "mac", "a MAC address", "[0-9a-f]{2}(?::[0-9a-f]{2}){5}", low_hex, of(":")},
    {certain, "mac", "a MAC address", "[0-9A-F]{2}(?::[0-9A-F]{2}){5}", up_hex, of(":")},
    {certain, "uuid", "a UUID", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", low_hex, of("-")},
    {certain, "uuid", "a UUID", "[0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12}", up_hex, of("-")},
    {usual, "email", "an e-mail address", R"([\w.+-]+@[\w-]+(?:\.[\w-]+)+)", word, of("@.")},
    {broad, "url", "a URL", "https?://[^ ]+", lower, of(":/"), R"(https?://[\w./%?=&#:~+@-]+)"},
    {broad, "host", "a host name", R"([\w-]+(?:\.[\w-]+)+)", word,
     of(".") | (lower & ~atom::lower_hex),
     R"(([a-z0-9-]+\.)+(com|org|net|edu|gov|io|dev|local|internal|example|test|uk|de|fr|cn|jp))"},
    {certain,
     "host",
     "a host name",
     R"([\w.-]+)",
     word,
     0,
     {},
     R"((<\d+>)?[A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d )"},
    {broad, "path", "a path", R"((?:/[\w.-]+)+)", of("/"), 0},
    {broad, "path", "a path", R"([\w.-]+(?:/[\w.-]+)*)", word | of("."), lower & ~atom::lower_hex,
     R"([\w.-]+(/[\w.-]+)+)"},
    {usual, "version", "a version", R"(\d+\.\d+\.\d+)", digit, of(".")},
    {broad, "version", "a version", R"(\d+(?:\.\d+)+)", digit, of(".")},
    {usual, "colour", "a colour", "#[0-9a-f]{3}(?:[0-9a-f]{3})?", of("#"), 0},
    {usual, "number", "an integer", R"(-?\d+)", digit | of("-"), digit},
    {usual, "number", "a decimal number", R"(\d+\.\d+)", digit, of(".")},
    {usual, "number", "a decimal number", R"(-?\d+\.\d+)", digit | of("-"), of(".")},
    {usual, "number", "a number", R"(\d+(?:\.\d+)?)", digit, 0},
    {usual, "number", "a number", R"(-?\d+(?:\.\d+)?)", digit | of("-"), digit},
    {usual, "number", "a number", R"(\d+(?:,\d+)?)", digit, 0},
    {usual, "number", "a number with thousands", R"(\d{1,3}(?:,\d{3})*)", digit, 0},
    {usual, "number", "a number with thousands", R"(\d{1,3}(?:\.\d{3})*)", digit, 0},
    {usual, "number", "a number with thousands", R"(\d{1,3}(?: \d{3})*)", digit, 0},
    {usual, "level", "a log level", "TRACE|DEBUG|INFO|WARN|ERROR|FATAL", upper, 0},
    {usual, "level", "a log level", "DEBUG|INFO|WARNING|ERROR|CRITICAL", upper, 0},
    {usual, "level", "a log level", "[A-Z]+", upper, 0,
     "TRACE|DEBUG|INFO|NOTICE|LOG|WARN|WARNING|ERROR|SEVERE|CRITICAL|FATAL"},
    {usual, "level", "a log level", "[a-z]+", lower, 0,
     "trace|debug|info|notice|warn|warning|error|fatal"},
    {usual, "method", "an HTTP method", "[A-Z]+", upper, 0,
     "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS"},
    {usual, "flag", "true or false", "true|false", lower, 0},
    {usual, "unit", "a unit of size", "[KMGT]?B", upper, 0, "[KMGT]B"},
    {usual, "unit", "a unit of size", "[KMGT]iB", upper, lower & ~atom::lower_hex},
    {broad, "name", "an identifier", R"([A-Za-z_]\w*)", ascii_letter | of("_"), 0},
    {broad, "name", "a constant's name", "[A-Z][A-Z0-9_]*", upper, 0},
    {prefix, "hex", "the hexadecimal prefix", "0x", digit, lower & ~atom::lower_hex},
    {usual, "word", "a capitalised word", "[A-Z][a-z]+", upper, lower},
    {usual, "number", "a number", R"(\d+\.?\d*)", digit, 0},
    {usual, "meridiem", "am or pm", "[ap]m", lower, 0},
    {usual, "unit", "a unit of time", "ns|us|ms|s", lower, 0},
    {usual, "name", "a name in lower case", "[a-z][a-z0-9_]*", lower, 0},

    {certain, "time", "a time", R"(\d{2}\.\d{2}\.\d{2}\.\d+)", digit, of("."),
     R"([0-2]\d\.[0-5]\d\.[0-5]\d\.\d{6,})"},
    {broad, "path", "a path", R"(/[\w./-]*)", of("/"), 0},
    {certain, "date", "a date", R"(\d{2}/[A-Z][a-z]{2}/\d{4})", digit, of("/") | upper},
    {certain, "date", "a date", R"(\d{2}-[A-Z][a-z]{2}-\d{4})", digit, of("-") | upper},
    {certain, "time", "a day and time", R"(\d{2}-\d{2} \d{2}:\d{2}:\d{2})", digit, of("-")},
    {certain, "month", "a month", "[A-Z]{3}", upper, 0,
     "JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC", R"(\d\d?-)"},
    {usual, "email", "an e-mail address", R"([\w.+-]+@[\w.-]+)", word, of("@")},
    {certain, "protocol", "an HTTP version", R"(HTTP/\d\.\d)", upper, of("/.")},
    {certain, "amount", "an amount", R"(\d{1,3}(?:,\d{3})*)", digit, of(","), R"(\d{1,3}(,\d{3})+)",
     "[-+(]?[$€£¥] ?"},
    {usual, "number", "a number or a dash", R"(\d+|-)", digit | of("-"), 0},
};
static_assert(std::size(formats) <= FormatIndex::count);

}  // namespace

std::span<const KnownFormat> known_formats() { return formats; }

}  // namespace inferex::full
