// run_cases DIALECT FLAGS [TARGET]: searches each of `probes` with each of `patterns`, and prints
// what the programs of reading.py print. It fails if the lowered regex disagrees with the search.
// With a target, each row starts with the conversion to that dialect, and with its flags.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/convert/convert.h"
#include "engine/dialects/dialect.h"
#include "engine/source/lower.h"
#include "engine/source/run.h"
#include "engine/text/utf8.h"

namespace {

using namespace inferex;

std::vector<std::string> records(const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<std::string> all;
  for (std::string record; std::getline(file, record, '\x01');) all.push_back(record);
  return all;
}

std::string found_in(const std::string& probe, source::Runner& runner) {
  const auto match = runner.match(probe);
  if (!match) return "-";
  const std::u32string text = decode_utf8(probe);
  const auto text_of = [&](source::Span span) {
    return encode_utf8(text.substr(span.start, span.size()));
  };
  std::string found = text_of({0, match->span.start}) + '\x02' + text_of(match->span);
  for (const auto& group : match->groups) found += '\x02' + (group ? text_of(*group) : "");
  return found;
}

bool lowers_soundly(const source::Source& source, const std::vector<std::string>& probes) {
  for (const bool search : {false, true}) {
    source::Runner runner(source, search ? source::Extent::search : source::Extent::whole);
    const auto lowered = source::lower(source, {.search = search, .ascii = true});
    Matcher matcher(lowered.regex);
    for (const std::string& probe : probes) {
      if (!chars::ascii().includes(CharSet::of(decode_utf8(probe))) ||
          probe.find_first_of("\n\r") != std::string::npos)
        continue;
      const bool matches = runner.matches(probe);
      if (matches == matcher.matches(probe) || !(matches || lowered.exact)) continue;
      std::cerr << encode_utf8(source.text) << " is lowered wrongly for \"" << probe << "\"\n";
      return false;
    }
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) try {
  const auto dialect = argc >= 3 ? dialect_named(argv[1]) : std::nullopt;
  const auto target = argc == 4 ? dialect_named(argv[3]) : std::nullopt;
  if (!dialect || (argc > 3 && !target)) return 2;
  const std::vector<std::string> probes = records("probes");
  bool sound = true;
  for (const std::string& pattern : records("patterns")) {
    try {
      const auto source = source::read(pattern, *dialect, source::flags_of(argv[2], *dialect));
      if (const auto* refusal = source.refusal())
        throw source::SyntaxError(refusal->message, refusal->span);
      source::Runner runner(source);
      if (target) {
        const Conversion conversion = convert(source, {*target});
        if (!conversion.obstacles.empty()) throw InputError(conversion.obstacles[0].message);
        // One that warns of other matches promises less than is compared here.
        for (const std::string& note : conversion.pattern.notes) {
          if (note.find("match") != std::string::npos) throw InputError(note);
        }
        std::cout << conversion.pattern.text << '\x01'
                  << (conversion.pattern.needs_unicode_flag ? "u" : "") << '\x01';
      }
      for (const std::string& probe : probes) std::cout << found_in(probe, runner) << '\x01';
      sound &= target || lowers_soundly(source, probes);
    } catch (const source::SyntaxError&) {
      std::cout << "error";
    } catch (const std::runtime_error&) {
      std::cout << "unknown";
    }
    std::cout << "\x03\n";
  }
  return sound ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
