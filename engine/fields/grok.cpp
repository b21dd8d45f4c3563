#include <algorithm>
#include <array>

#include "engine/automata/comparison.h"
#include "engine/automata/matcher.h"
#include "engine/fields/log_parsers.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/tokens.h"

namespace inferex {
namespace {

/// When a pattern may stand for a field: if it takes the field's values, takes all that the field's
/// regex does, or is that regex.
enum class Test : std::uint8_t { values, wider, same };

struct GrokPattern {
  std::string_view name;
  /// Values that every implementation's pattern of that name takes.
  std::string_view sure;
  Test test = Test::values;
};

#define CLOCK R"((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?)"
#define MONTH "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
#define DAY R"((?:0[1-9]|[12]\d|3[01]))"
#define OCTET R"((?:25[0-5]|2[0-4]\d|1?\d?\d))"
constexpr std::array<GrokPattern, 13> grok_patterns{{
    {"TIMESTAMP_ISO8601",
     R"(\d{4}-(?:0[1-9]|1[0-2])-)" DAY "[T ]" CLOCK R"((?:Z|[+-][01]\d:?[0-5]\d)?)"},
    {"HTTPDATE", DAY "/" MONTH R"(/\d{4}:)" CLOCK R"( [+-]\d{4})"},
    {"SYSLOGTIMESTAMP", MONTH " +(?:[1-9]|" DAY ") " CLOCK},
    {"TIME", CLOCK},
    {"IP", OCTET R"((?:\.)" OCTET "){3}"},
    {"MAC", "(?:[0-9A-Fa-f]{2}:){5}[0-9A-Fa-f]{2}"},
    {"LOGLEVEL", "TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL|SEVERE"},
    {"NOTSPACE", R"(\S+)", Test::same},
    {"GREEDYDATA", ".+", Test::same},
    {"WORD", R"(\w+)", Test::same},
    {"WORD", "[A-Z]+", Test::same},
    {"INT", R"(-?\d+)", Test::wider},
    {"NUMBER", R"(-?\d+(?:\.\d+)?)", Test::wider},
}};
#undef CLOCK
#undef MONTH
#undef DAY
#undef OCTET

/// Grok's patterns look at what stands beside them, so a field that touches a digit, a letter or a
/// sign keeps its own regex.
bool stands_free(const Regex& regex, const Regex& capture) {
  const auto factors = factors_of(regex);
  const auto place = std::ranges::find(factors, capture);
  if (place == factors.end()) {
    return regex.kind() != Regex::Kind::capture &&
           std::ranges::any_of(regex.children(),
                               [&](const Regex& child) { return stands_free(child, capture); });
  }
  const CharSet before = last_characters(concat_of({factors.begin(), place}));
  const CharSet after = first_characters(concat_of({place + 1, factors.end()}));
  return !before.intersects(chars::word() | CharSet::of(U".+-")) &&
         !after.intersects(chars::word());
}

bool may_stand_for(const GrokPattern& pattern, const Regex& capture, const Grouped& grouped) {
  const Regex& body = capture.body();
  const Regex sure = parse_regex(pattern.sure);
  if (pattern.test == Test::same) return body == sure;
  if (pattern.test == Test::wider) return surely_includes(sure, body);
  // A field that the user has freed must stay free, and so must the `\S+` that may be a host's
  // name.
  if (grouped.is_settled(capture) || body == run_of(~chars::space())) return false;
  Matcher matcher(map_captures(
      grouped.regex(), [&](const Regex& each) { return each == capture ? sure : each.body(); }));
  return !grouped.values_of(capture, grouped.first_samples(), 1).empty() &&
         std::ranges::all_of(grouped.options().samples,
                             [&](std::string_view line) { return matcher.matches(line); });
}

}  // namespace

Export for_grok(const Grouped& grouped) {
  const auto spell = [&](const Regex& capture) {
    const std::string name(capture.name());
    const bool is_pinned = capture.body().kind() == Regex::Kind::literal || is_enum(capture.body());
    if (!is_pinned && stands_free(grouped.regex(), capture)) {
      for (const GrokPattern& pattern : grok_patterns) {
        if (may_stand_for(pattern, capture, grouped))
          return "%{" + std::string(pattern.name) + ":" + name + "}";
      }
    }
    return "(?<" + name + ">" + grouped.print_body(capture, Dialect::ruby) + ")";
  };
  return {"^" + grouped.print_with(Dialect::ruby, spell) + "$"};
}

}  // namespace inferex
