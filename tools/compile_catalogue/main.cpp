// compile_catalogue OUTPUT FILE...
// Turns the catalogue's rows into the C++ tables that engine/formats/tables.h declares.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <map>
#include <set>

#include "engine/automata/ascii_mask.h"
#include "engine/automata/dfa.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/text/errors.h"
#include "tools/compile_catalogue/outlines.h"
#include "tools/compile_catalogue/rows.h"

namespace inferex::catalogue_compiler {
namespace {

using automata::ascii_size;
using std::to_string;

/// Before the automaton is minimised.
constexpr std::size_t max_sign_states = 20'000;
/// Text draws on about this many characters, however many a set allows.
constexpr std::size_t characters_in_use = 100;

/// An array in the making.
struct Table {
  std::string declaration;
  std::string items;
  std::size_t size = 0;

  std::size_t add(const std::string& item) {
    items += item + ",\n";
    return size++;
  }
};

std::string braced(std::initializer_list<std::string> fields) {
  std::string result;
  for (const std::string& field : fields) result += (result.empty() ? "{" : ",") + field;
  return result + '}';
}

std::string slice(std::size_t start, std::size_t end) {
  return braced({to_string(start), to_string(end - start)});
}

class Compiler {
 public:
  explicit Compiler(std::vector<Row> rows) : rows_(std::move(rows)), signs_(rows_.size()) {
    for (std::size_t index = 0; index < rows_.size(); ++index) add_row(index);
    states_.add(braced({to_string(edges_.size), "0"}));
    for (const auto& [anywhere, alone] : starting_) {
      const std::size_t start = starters_.size;
      for (const std::size_t row : anywhere) starters_.add(to_string(row));
      for (const std::size_t row : alone) starters_.add(to_string(row));
      starts_.add(braced({slice(start, starters_.size), to_string(anywhere.size())}));
    }
  }

  void write(std::ostream& out) const {
    out << "// Written by compile_catalogue.\n#include \"engine/formats/tables.h\"\n"
        << "namespace inferex::formats::tables {\nconst char characters[] = \"";
    for (const unsigned char c : characters_) {
      std::array<char, sizeof "\\377"> octal{};
      std::snprintf(octal.data(), octal.size(), "\\%03o", c);
      const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
      out << (plain ? std::string(1, static_cast<char>(c)) : octal.data());
      if (c == '\n') out << "\"\n\"";
    }
    out << "\";\n";
    for (const Table* table : {&formats_, &row_table_, &patterns_, &states_, &edges_, &labels_,
                               &wide_ranges_, &starts_, &starters_, &outlines_}) {
      // C++ has no empty arrays.
      out << "constinit const " << table->declaration << "[] = {\n"
          << (table->size > 0 ? table->items : "{}") << "};\n";
    }
    out << "const std::uint32_t row_count = " << rows_.size()
        << ", pattern_count = " << patterns_.size << ";\n}\n";
  }

 private:
  std::string text(const std::string& value) {
    characters_ += value;
    return slice(characters_.size() - value.size(), characters_.size());
  }

  std::string list(const std::vector<std::string>& items) {
    std::string joined;
    for (const std::string& item : items) joined += item + '\n';
    return text(joined);
  }

  /// Each reference becomes an empty capture, named by the index of its row.
  [[nodiscard]] std::string numbered(const Row& row, const std::string& pattern) const {
    return with_references(pattern, [&](const std::string& id) {
      const auto found = std::ranges::lower_bound(rows_, id, {}, &Row::id);
      if (found == rows_.end() || found->id != id) row.fail("refers to the unknown <" + id + '>');
      return "(?<" + to_string(found - rows_.begin()) + ">)";
    });
  }

  Regex with_signs(const Regex& regex) {
    if (regex.kind() == Regex::Kind::capture) return sign(std::stoul(std::string(regex.name())));
    return map_children(regex, [&](const Regex& child) { return with_signs(child); });
  }

  Regex parsed(const Row& row, const std::string& pattern) {
    try {
      const Regex regex = parse_regex(numbered(row, pattern));
      if (regex.holds(Regex::Kind::boundary)) row.fail("has a \\b in " + pattern);
      return with_signs(regex);
    } catch (const InputError& error) {
      row.fail(pattern + ": " + error.what());
    }
  }

  Regex sign(std::size_t index) {
    if (const auto& known = signs_[index]) return *known;
    const Row& row = rows_[index];
    if (!entered_.insert(index).second) row.fail("refers to itself");
    std::vector<Regex> variants;
    variants.reserve(row.variants.size());
    for (const Variant& variant : row.variants) variants.push_back(parsed(row, variant.pattern));
    return signs_[index].emplace(row.sign.empty() ? Regex::either(variants)
                                                  : parsed(row, row.sign));
  }

  std::size_t label(const CharSet& members) {
    const auto [entry, added] = label_of_.try_emplace(members, labels_.size);
    if (!added) return entry->second;
    automata::AsciiMask mask;
    const std::size_t first_range = wide_ranges_.size;
    for (const auto [first, last] : members.ranges()) {
      mask = mask | automata::AsciiMask::range(first, last);
      if (last >= ascii_size) wide_ranges_.add(braced({to_string(first), to_string(last)}));
    }
    return labels_.add(
        braced({braced({to_string(mask.low) + 'U', to_string(mask.high) + 'U'}),
                slice(first_range, wide_ranges_.size),
                to_string(std::log(std::min(members.size(), characters_in_use))) + 'F'}));
  }

  void add_sign(std::size_t index) {
    const Row& row = rows_[index];
    const auto dfa = automata::minimal_dfa(sign(index), max_sign_states);
    if (!dfa) row.fail("has a sign of over " + to_string(max_sign_states) + " states");
    if (dfa->empty()) row.fail("has a sign that nothing fits");
    const auto [lengths, marks] = outlines_of(*dfa);
    outlines_.add(braced({to_string(lengths) + 'U',
                          braced({to_string(marks[0]) + 'U', to_string(marks[1]) + 'U'})}));
    CharSet first;
    for (const automata::DfaState& state : *dfa) {
      states_.add(braced({to_string(edges_.size), state.accepts ? "1" : "0"}));
      for (const auto& [members, target] : state.edges) {
        edges_.add(braced({to_string(label(members)), to_string(target)}));
        if (&state == dfa->data()) first = first | members;
      }
    }
    for (char32_t c = 0; c <= ascii_size; ++c) {
      if (c < ascii_size ? !first.contains(c) : chars::ascii().includes(first)) continue;
      if (row.use == "anywhere") starting_[c].anywhere.push_back(index);
      if (row.use == "alone") starting_[c].alone.push_back(index);
    }
  }

  void add_row(std::size_t index) {
    const Row& row = rows_[index];
    const std::size_t first_pattern = patterns_.size;
    for (const Variant& variant : row.variants) {
      patterns_.add(braced({text(numbered(row, variant.pattern)), list(variant.modifiers),
                            variant.checked ? "true" : "false"}));
    }
    formats_.add("Format(" + to_string(index) + ')');
    row_table_.add(braced({text(row.id), text(row.name), text(row.group), list(row.also),
                           list(row.yes), list(row.no), list(row.fields), list(row.parts),
                           slice(first_pattern, patterns_.size), to_string(states_.size),
                           to_string(row.usual.value_or(0)), "Use::" + row.use,
                           "Frequency::" + row.frequency}));
    add_sign(index);
  }

  struct Starting {
    std::vector<std::size_t> anywhere, alone;
  };

  std::vector<Row> rows_;
  std::vector<std::optional<Regex>> signs_;
  std::set<std::size_t> entered_;
  std::map<CharSet, std::size_t> label_of_;
  std::array<Starting, ascii_size + 1> starting_;
  std::string characters_;
  Table formats_{"Format formats"}, row_table_{"Row rows"}, patterns_{"Pattern patterns"},
      states_{"State states"}, edges_{"Edge edges"}, labels_{"Label labels"},
      wide_ranges_{"CharSet::Range wide_ranges"}, starts_{"Start starts"},
      starters_{"std::uint16_t starters"}, outlines_{"Outline outlines"};
};

}  // namespace
}  // namespace inferex::catalogue_compiler

int main(int argc, char** argv) {
  using namespace inferex::catalogue_compiler;
  try {
    if (argc < 3) throw std::runtime_error("usage: compile_catalogue OUTPUT FILE...");
    const Compiler compiler(read_rows(std::vector<std::filesystem::path>(argv + 2, argv + argc)));
    std::ofstream out(argv[1]);
    compiler.write(out);
    if (!out.flush()) throw std::runtime_error(std::string("cannot write ") + argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
