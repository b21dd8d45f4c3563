// print_cases LANGUAGE DIALECT PROBES < PATTERNS
//
// Prints each pattern, given in the boolean notation, for a host and for the lines in the file
// PROBES. A record has these fields: the literal, the bare pattern, the number of notes, then one
// digit a probe for what the tree matches and for what the printed pattern is said to match.
// Where the dialect refuses, the only field is the message.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "engine/automata/matcher.h"
#include "engine/regex/parse.h"
#include "server/host/literal.h"

namespace {

using namespace inferex;

constexpr char separator = '\x01';

std::string verdicts(const Regex& regex, std::span<const std::string_view> probes) {
  Matcher matcher(regex);
  std::string digits;
  for (const std::string_view probe : probes) digits += matcher.matches(probe) ? '1' : '0';
  return digits;
}

void print_case(const Regex& regex, server::Host host, const PrintOptions& options) {
  try {
    const Pattern pattern = print(regex, options);
    const server::Literal literal = server::host_literal(pattern, host);
    std::cout << literal.text << separator << pattern.text << separator
              << pattern.notes.size() + literal.notes.size() << separator
              << verdicts(regex, options.samples) << separator
              << verdicts(pattern.meaning.value_or(regex), options.samples) << '\n';
  } catch (const Inexpressible& refusal) {
    std::cout << refusal.what() << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  const auto dialect = argc == 4 ? dialect_named(argv[2]) : std::nullopt;
  if (!dialect) return 2;
  const server::Host host{*dialect, server::host_of(argv[1]).style};

  std::vector<std::string> probes;
  std::ifstream file(argv[3], std::ios::binary);
  for (std::string probe; std::getline(file, probe, separator);) probes.push_back(probe);
  const std::vector<std::string_view> views(probes.begin(), probes.end());
  PrintOptions options{.dialect = host.dialect, .samples = views};
  for (const std::string_view probe : views) options.hazards.scan(probe);

  for (std::string pattern; std::getline(std::cin, pattern);) {
    print_case(parse_regex(pattern, Notation::boolean), host, options);
  }
}
