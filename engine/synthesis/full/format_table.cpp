// The weights are indexed by position in this table: refit them after any change but an append.
#include "engine/synthesis/full/known_formats.h"

namespace inferex::full {
namespace {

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
    {"date", "a date", R"(\d{4}-\d{2}-\d{2})", digit, of("-")},
    {"date", "a date", R"(\d{4}/\d{2}/\d{2})", digit, of("/")},
    {"date", "a date", R"(\d{4}\.\d{2}\.\d{2})", digit, of(".")},
    {"date", "a date", R"(\d{1,2}/\d{1,2}/\d{4})", digit, of("/")},
    {"date", "a date", R"(\d{2}/\d{2}/\d{4})", digit, of("/")},
    {"date", "a date", R"(\d{1,2}/\d{1,2}/\d{2})", digit, of("/")},
    {"date", "a date", R"(\d{2}/\d{2}/\d{2})", digit, of("/")},
    {"date", "a date", R"(\d{2}\.\d{2}\.\d{4})", digit, of(".")},
    {"date", "a date", R"(\d{1,2}\.\d{1,2}\.\d{4})", digit, of(".")},
    {"date", "a date", R"(\d{2}-\d{2}-\d{4})", digit, of("-")},
    {"date", "a date", R"(\d{8})", digit, 0, R"((19|20)\d\d[01]\d[0-3]\d)"},
    {"date", "a month and day", R"([A-Z][a-z]{2} +\d{1,2})", upper, lower,
     R"((Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d\d?)"},
    {"month", "a month", "[A-Z][a-z]{2}", upper, lower, months},
    {"month", "a month", "[A-Z][a-z]+", upper, lower,
     "January|February|March|April|May|June|July|August|September|October|November|December"},
    {"weekday", "a day of the week", "[A-Z][a-z]{2}", upper, lower, "Mon|Tue|Wed|Thu|Fri|Sat|Sun"},
    {"weekday", "a day of the week", "[A-Z][a-z]+", upper, lower,
     "(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"},
    {"time", "a time", R"(\d{2}:\d{2}:\d{2})", digit, of(":")},
    {"time", "a time", R"(\d{1,2}:\d{2}:\d{2})", digit, of(":")},
    {"time", "a time", R"(\d{1,2}:\d{1,2}:\d{1,2})", digit, of(":")},
    {"time", "a time", R"(\d{2}:\d{2})", digit, of(":")},
    {"time", "a time", R"(\d{1,2}:\d{2})", digit, of(":")},
    {"meridiem", "AM or PM", "[AP]M", upper, 0},
    {"offset", "a time zone offset", R"([+-]\d{2}:\d{2})", sign, of(":")},
    {"offset", "a time zone offset", R"([+-]\d{4})", sign, digit, R"([+-][01]\d[03]0)"},
    {"ip", "an IPv4 address", R"(\d{1,3}(?:\.\d{1,3}){3})", digit, of(".")},
    {"ip", "an IPv6 address", "[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}", low_hex | of(":"), of(":"),
     "([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,4})?::([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,3})?|"
     "[0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}"},
    {"mac", "a MAC address", "[0-9a-f]{2}(?::[0-9a-f]{2}){5}", low_hex, of(":")},
    {"mac", "a MAC address", "[0-9A-F]{2}(?::[0-9A-F]{2}){5}", up_hex, of(":")},
    {"uuid", "a UUID", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", low_hex, of("-")},
    {"uuid", "a UUID", "[0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12}", up_hex, of("-")},
    {"email", "an e-mail address", R"([\w.+-]+@[\w-]+(?:\.[\w-]+)+)", word, of("@.")},
    {"url", "a URL", "https?://[^ ]+", lower, of(":/"), R"(https?://[\w./%?=&#:~+@-]+)"},
    {"host", "a host name", R"([\w-]+(?:\.[\w-]+)+)", word, of(".") | (lower & ~atom::lower_hex)},
    {"host",
     "a host name",
     R"([\w.-]+)",
     word,
     0,
     {},
     R"((<\d+>)?[A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d )"},
    {"path", "a path", R"((?:/[\w.-]+)+)", of("/"), 0},
    {"path", "a path", R"([\w.-]+(?:/[\w.-]+)*)", word | of("."), lower & ~atom::lower_hex,
     R"([\w.-]+(/[\w.-]+)+)"},
    {"version", "a version", R"(\d+\.\d+\.\d+)", digit, of(".")},
    {"version", "a version", R"(\d+(?:\.\d+)+)", digit, of(".")},
    {"hex", "a hexadecimal number", "0x[0-9a-f]+", digit, lower & ~atom::lower_hex},
    {"hex", "a hexadecimal number", "0x[0-9A-F]+", digit, lower & ~atom::lower_hex},
    {"hex", "a hexadecimal number", "0x[0-9A-Fa-f]+", digit, lower & ~atom::lower_hex},
    {"colour", "a colour", "#[0-9a-f]{3}(?:[0-9a-f]{3})?", of("#"), 0},
    {"number", "an integer", R"(-?\d+)", digit | of("-"), digit},
    {"number", "a decimal number", R"(\d+\.\d+)", digit, of(".")},
    {"number", "a decimal number", R"(-?\d+\.\d+)", digit | of("-"), of(".")},
    {"number", "a number", R"(\d+(?:\.\d+)?)", digit, 0},
    {"number", "a number", R"(-?\d+(?:\.\d+)?)", digit | of("-"), digit},
    {"number", "a number", R"(\d+(?:,\d+)?)", digit, 0},
    {"number", "a number with thousands", R"(\d{1,3}(?:,\d{3})*)", digit, 0},
    {"number", "a number with thousands", R"(\d{1,3}(?:\.\d{3})*)", digit, 0},
    {"number", "a number with thousands", R"(\d{1,3}(?: \d{3})*)", digit, 0},
    {"level", "a log level", "TRACE|DEBUG|INFO|WARN|ERROR|FATAL", upper, 0},
    {"level", "a log level", "DEBUG|INFO|WARNING|ERROR|CRITICAL", upper, 0},
    {"level", "a log level", "[A-Z]+", upper, 0,
     "TRACE|DEBUG|INFO|NOTICE|LOG|WARN|WARNING|ERROR|SEVERE|CRITICAL|FATAL"},
    {"level", "a log level", "[a-z]+", lower, 0,
     "trace|debug|info|notice|warn|warning|error|fatal"},
    {"method", "an HTTP method", "[A-Z]+", upper, 0, "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS"},
    {"flag", "true or false", "true|false", lower, 0},
    {"unit", "a unit of size", "[KMGT]?B", upper, 0, "[KMGT]B"},
    {"unit", "a unit of size", "[KMGT]iB", upper, lower & ~atom::lower_hex},
    {"name", "an identifier", R"([A-Za-z_]\w*)", ascii_letter | of("_"), 0},
    {"name", "a constant's name", "[A-Z][A-Z0-9_]*", upper, 0},
};
static_assert(std::size(formats) <= FormatIndex::count);

}  // namespace

std::span<const KnownFormat> known_formats() { return formats; }

}  // namespace inferex::full
