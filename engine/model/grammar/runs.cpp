// A class and a count: the ones that a person might write for a column.
#include <algorithm>
#include <bit>
#include <tuple>

#include "engine/model/grammar/grammar.h"
#include "engine/regex/properties.h"

namespace inferex::model {
namespace {

using atom::ascii_letter;
using atom::digit;
using atom::lower;
using atom::of;
using atom::upper;

/// With more marks than this, people write what a class leaves out.
constexpr int most_marks = 6;
constexpr std::size_t most_listed = 4;
/// RE2 refuses counts over 1000, and nobody means one near that.
constexpr Position longest_counted = 256;
constexpr Position longest_range = 12;
/// Text with marks in it has a fixed length only if it is encoded, as a key is.
constexpr Position shortest_encoded = 16;

/// `25e12` is a number, however it could be read.
constexpr Position longest_power = 5;

constexpr std::array usual_classes{
    digit,
    lower,
    upper,
    digit | atom::lower_hex,
    digit | atom::upper_hex,
    digit | atom::lower_hex | atom::upper_hex,
    ascii_letter,
    lower | digit,
    upper | digit,
    ascii_letter | digit,
    lower | digit | of("-"),
    lower | digit | of("_"),
    lower | of("_"),
    upper | digit | of("_"),
    atom::word,
    atom::word | of("-"),
    atom::word | of(".-"),
};

class Classes {
 public:
  Classes(const Workspace& workspace, const Column& column)
      : workspace_(workspace), column_(column) {
    runs.reserve(2 * usual_classes.size());
    add_seen();
    add_usual();
    add_negated();
  }

  std::vector<Run> runs;

 private:
  void add(Atoms atoms, Atoms lead = atom::none) {
    const Run run{.atoms = atoms & ~column_.setting.forbidden, .lead = lead};
    const auto is_same = [&](const Run& other) {
      return other.atoms == run.atoms && other.lead == lead &&
             (other.members == Run::Members::atoms || !any_of(atoms, atom::alnum));
    };
    if (within(column_.atoms, run.atoms) && std::ranges::none_of(runs, is_same))
      runs.push_back(run);
  }

  void add_seen() {
    if (any_of(column_.atoms, atom::emoji)) return;
    std::u32string seen;
    for (const Value& value : column_.values) {
      for (const char32_t c : value.text()) {
        if (seen.find(c) == std::u32string::npos) seen += c;
        if (seen.size() > most_listed && column_.longest > 1) return;
      }
    }
    const bool is_text = any_of(column_.atoms, atom::alnum);
    const bool is_fine = workspace_.is_fine();
    const bool is_drawn_out = column_.shortest < column_.longest && !any_of(column_.atoms, digit);
    const bool may_list = seen.size() == 1 ? is_fine || is_drawn_out
                                           : column_.longest == 1 || (is_fine && seen.size() == 2);
    // A few digits that do not repeat are pieces of the samples, not a set.
    const bool is_sparse = column_.content == Content::digits && seen.size() > 1 &&
                           column_.char_count() < 2 * seen.size();
    if (seen.size() <= most_listed && !is_sparse && (may_list || !is_text)) {
      runs.push_back({.atoms = column_.atoms, .members = Run::Members::seen});
    }
    if (column_.longest == 1 && seen.size() > 2 && column_.content <= Content::upper) {
      runs.push_back({.atoms = column_.atoms, .members = Run::Members::span});
    }
  }

  void add_usual() {
    const Atoms marks = column_.atoms & ~atom::alnum;
    if (any_of(marks, atom::symbol | atom::newline) || std::popcount(marks) > most_marks) return;
    if (marks == column_.atoms) return add(marks);
    if (any_of(marks, atom::emoji | atom::tab) || has_structure() ||
        (any_of(marks, atom::space) && std::ranges::any_of(column_.values, holds_gap)))
      return;
    if (any_of(column_.atoms, atom::foreign)) return add_foreign(marks);
    for (const Atoms members : usual_classes) {
      if (!is_plausible(members)) continue;
      add(members | marks);
      add_leads(members | marks);
    }
    if (column_.content == Content::capitalised && column_.shortest > 1) {
      runs.push_back({.atoms = lower, .lead = upper, .min = 2});
    }
  }

  /// `77a` and `face` are no sign of hexadecimal. A prefix is, and so is a digit after a letter.
  [[nodiscard]] bool has_hex_evidence() const {
    const auto shows_it = [](const Value& value) {
      const Position letter = value.run_end(~ascii_letter);
      const bool is_exponent = letter > 0 && value.run_end(digit, letter + 1) == value.size &&
                               (value.chars[letter] | U' ') == U'e' && value.size <= longest_power;
      return value.follows_hex_prefix() || value.before() == of("#") ||
             (value.run_end(~digit, letter) < value.size && !is_exponent);
    };
    return (column_.setting.among_hex && column_.shortest == column_.longest) ||
           std::ranges::any_of(column_.values, shows_it);
  }

  /// Whether every value ends in one and the same word, which must then stay.
  [[nodiscard]] bool ends_in_shared_word() const {
    const auto last_word = [](const Value& value) {
      return value.from(value.run_start(atom::letter, value.size)).text();
    };
    const std::u32string_view word = last_word(column_.values[0]);
    return word.size() > 1 && !column_.constant() && any_of(column_.atoms, atom::blank) &&
           all_of(column_.values, [&](const Value& value) { return last_word(value) == word; });
  }

  /// Brackets and quotes pair, and numbers that are laid out alike keep their layout.
  [[nodiscard]] bool has_structure() const {
    const bool is_numeric =
        within(column_.atoms & atom::letter, atom::lower_hex | atom::upper_hex) &&
        any_of(column_.in_every_value, digit);
    const bool is_laid_out =
        column_.layout <= Layout::same_punctuation && any_of(column_.atoms, atom::punctuation);
    return any_of(column_.atoms, of("()[]{}\"")) || (is_numeric && is_laid_out);
  }

  [[nodiscard]] bool is_plausible(Atoms members) const {
    const bool has_letters = any_of(column_.atoms, atom::letter);
    if (members == digit) return !column_.first_present().follows_hex_prefix();
    if (within(members & ascii_letter, atom::lower_hex | atom::upper_hex)) {
      return has_hex_evidence();
    }
    return has_letters || members == atom::word;
  }

  /// Names start with a letter, and often with one of a certain case.
  void add_leads(Atoms members) {
    const Atoms firsts = column_.first_atoms;
    if (!within(firsts, ascii_letter | of("_")) || column_.longest < 3 ||
        any_of(members, atom::blank) || !(within(lower, members) || within(upper, members))) {
      return;
    }
    const Atoms letters = (members & ascii_letter) | (members == atom::word ? of("_") : atom::none);
    for (const Atoms lead : {letters, lower, upper}) {
      if (within(firsts, lead) && within(lead, members) && lead != members) add(members, lead);
    }
  }

  void add_foreign(Atoms marks) {
    const Atoms seen = column_.atoms;
    const Atoms others = marks | (seen & (digit | atom::mark));
    if (!any_of(seen, atom::other_letter)) {
      const Atoms ascii = any_of(seen, ascii_letter) ? ascii_letter : atom::none;
      const Atoms japanese = any_of(seen, atom::kana) ? atom::han : atom::none;
      add((seen & atom::scripts) | japanese | ascii | others);
    }
    add(ascii_letter | atom::other_letter | (seen & atom::scripts) | others);
  }

  void add_negated() {
    if (column_.content == Content::blanks || column_.content == Content::digits) return;
    // Free text does not start inside a token or a gap, leave a bracket open or swallow a shared
    // word.
    const Atoms separator = workspace_.samples.cell_separator;
    const bool ends_cell = separator != atom::none && within(column_.next_atoms, separator);
    const bool is_last_resort =
        workspace_.out_of_budget() || column_.takes_all() || workspace_.is_fine() || ends_cell;
    const auto starts_in_token = [](const Value& value) {
      return value.size > 0 && (any_of(value.before(), atom::alnum) ||
                                (value.before() != atom::none &&
                                 within(value.before() | value.atoms[0], atom::blank)));
    };
    const bool is_hidden = std::ranges::any_of(column_.values, starts_in_token) &&
                           !any_of(column_.atoms, atom::foreign | atom::symbol);
    const bool is_lopsided = any_of(column_.atoms, of("()[]{}\"")) &&
                             !all_of(column_.values, is_balanced) &&
                             workspace_.samples.are_balanced;
    const bool is_enclosed = closer_of(column_.first_present().before()) != atom::none;
    if ((is_hidden || is_lopsided || (!is_enclosed && ends_in_shared_word())) && !is_last_resort)
      return;
    const Atoms kept_out = separator & ~column_.atoms;
    add(atom::all & ~(atom::blank | atom::newline | kept_out));
    const Atoms next = ends_cell ? separator : column_.next_atoms;
    if (std::has_single_bit(next) && within(next, atom::punctuation | atom::tab)) {
      add(atom::all & ~next);
      add(atom::all & ~(next | atom::blank | atom::newline));
    }
    if (workspace_.is_fine() && any_of(column_.atoms, atom::punctuation)) {
      add(atom::all & ~digit);
      add(atom::all & ~ascii_letter);
    }
    if (kept_out != atom::none && !column_.setting.ends_search) return add(atom::all & ~kept_out);
    const bool needs_newline =
        any_of(column_.atoms, atom::newline) || column_.setting.forbidden != 0;
    add(needs_newline ? atom::all : atom::all & ~atom::newline);
  }

  const Workspace& workspace_;
  const Column& column_;
};

/// Other than `+` and `*`.
std::vector<Bounds> counts_for(const Column& column, bool is_fine) {
  const Position low = column.shortest;
  const Position high = column.longest;
  const bool is_text = any_of(column.atoms, atom::alnum) && !within(column.atoms, atom::alnum);
  const bool is_encoded =
      low == high && high >= shortest_encoded &&
      (column.layout > Layout::same_punctuation || within(column.atoms & ~atom::alnum, of("="))) &&
      !any_of(column.atoms, atom::blank);
  if (high > longest_counted || (is_text && high > 1 && !is_encoded && !is_fine)) return {};
  std::vector<Bounds> counts{{low, high}};
  if (high > longest_range)
    return low == high ? counts : std::vector<Bounds>{{low, Regex::unbounded}};
  for (const std::uint32_t min : {low, low - 1, 1U}) {
    for (const std::uint32_t max : {high, high + 1, Regex::unbounded}) {
      const bool is_plus = min == 1 && max == Regex::unbounded;
      if (min > 0 && !is_plus && std::ranges::count(counts, Bounds{min, max}) == 0)
        counts.push_back({min, max});
    }
  }
  return counts;
}

/// Constants stay text, unless they hold a number or stand where a value would.
bool may_be_field(const Workspace& workspace, const Column& column) {
  const Samples& samples = workspace.samples;
  if (!column.constant() || (workspace.is_fine() && !samples.are_long) ||
      workspace.out_of_budget()) {
    return true;
  }
  if (column.optional() && samples.is_cell(column)) return true;
  if (column.content == Content::blanks)
    return column.optional() || samples.have_padding || pads_a_number(column);
  if (column.content == Content::symbols) return column.longest > 2;
  const Atoms before = column.first_present().before();
  // A row of words that stands alone is the table's header.
  if (column.values.size() == 1 && samples.cell_separator != atom::none && !column.optional() &&
      within(column.atoms, atom::letter | of(" _")) && column.setting.depth > 0)
    return false;
  const bool is_word = within(column.atoms, atom::letter) && !column.optional();
  if (is_word && any_of(column.next_atoms | before, atom::letter)) return false;
  if (any_of(before, of("\"'")) || samples.values().size() == 1) return true;
  // A word that long lines share belongs to their template.
  if (is_word && samples.are_long && before != of("=")) return false;
  return !any_of(column.atoms, atom::blank);
}

/// The rows of a table keep their columns, whether separators or blanks part them.
bool hides_table(const Workspace& workspace, const Column& column) {
  const Samples& samples = workspace.samples;
  if (workspace.out_of_budget() || !any_of(column.atoms, atom::alnum)) return false;
  const bool takes_a_row = column.setting.depth == 0 && column.takes_all() &&
                           any_of(samples.record_separators, of(",;|\t")) &&
                           any_of(column.atoms, atom::letter);
  return takes_a_row || samples.cell_ends_in(column.values[0]) > 0 ||
         (samples.are_aligned && (column.setting.ends_search && !column.takes_all()
                                      ? all_of(column.values, holds_gap)
                                      : std::ranges::any_of(column.values, holds_gap)));
}

}  // namespace

void offer_runs(Offers& offers, bool may_count) {
  const Workspace& workspace = offers.workspace;
  const Column& column = offers.column;
  // A number that is joined to the next stands alone; it does not end other text.
  const bool splits_numbers =
      column.boundary == Boundary::joint && column.content == Content::numeric;
  if (!may_be_field(workspace, column) || hides_table(workspace, column) ||
      (splits_numbers && !workspace.is_fine()))
    return;
  if (column.setting.is_regrouped && within(column.atoms, atom::alnum)) {
    // Groups that may run together must have their lengths.
    const Atoms members =
        (column.atoms & digit) | (any_of(column.atoms, upper) ? upper : atom::none);
    return offers.offer(Run{.atoms = members, .min = column.shortest, .max = column.longest});
  }
  if (pads_a_number(column)) return offers.offer(Run{.atoms = atom::space, .min = 0});
  // Classes and counts are first priced apart, and only the likely pairs together.
  const std::vector<Run> runs = Classes(workspace, column).runs;
  std::vector<std::pair<float, Run>> classes;
  classes.reserve(runs.size());
  for (const Run& run : runs) classes.emplace_back(offers.price(run), run);
  if (classes.empty()) return;
  std::ranges::sort(classes, {}, [](const auto& entry) {
    return std::tuple(entry.first, entry.second.atoms, entry.second.lead, entry.second.members);
  });
  // The most that a count can save on `+`.
  constexpr float best_saving = 5;
  if (!offers.is_worthwhile(classes[0].first - best_saving)) return;
  const auto counted = [](Run run, Bounds count) {
    return Run{run.atoms, run.members, atom::none, count.min, count.max};
  };
  const auto is_countable = [&](const auto& entry) {
    return entry.second.lead == atom::none && (!entry.second.negated() || workspace.is_fine());
  };
  std::vector<std::pair<float, Bounds>> counts;
  float best_count = 0;
  if (const auto model = std::ranges::find_if(classes, is_countable);
      may_count && model != classes.end()) {
    for (const Bounds count : counts_for(column, workspace.is_fine())) {
      counts.emplace_back(offers.price(counted(model->second, count)) - model->first, count);
      best_count = std::min(best_count, counts.back().first);
    }
  }
  const float limit = classes[0].first + offers.tolerance();
  for (const auto& entry : classes) {
    const auto& [cost, run] = entry;
    for (const auto& [extra, count] : counts) {
      // One character of one constant would be text.
      const bool is_text = count.max == 1 && run.members == Run::Members::seen && column.constant();
      if (cost + extra <= limit + best_count && is_countable(entry) && !is_text)
        offers.offer(counted(run, count));
    }
    if (cost > limit) continue;
    offers.offer(run);
    const bool may_be_empty =
        run.negated() || any_of(column.first_present().before(), atom::letter);
    if (may_be_empty && run.lead == atom::none && !column.optional())
      offers.offer(counted(run, {0, Regex::unbounded}));
  }
}

}  // namespace inferex::model
