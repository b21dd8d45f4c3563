#include "engine/english/samples/edits.h"

#include <algorithm>
#include <functional>
#include <set>

#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/numbers.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;
using Edits = std::vector<Edit>;

constexpr std::size_t most_edits = 3;
/// A regex with more parts would take too long. Work is in characters read.
constexpr std::size_t most_sites = 60, most_characters = 20'000;
constexpr std::ptrdiff_t most_singled_out = 4;
constexpr std::uint32_t longest_run_tried = 20;

bool is_range_of_numbers(const Regex& regex) {
  return regex.kind() == Kind::either && chars::digit().includes(characters_used(regex));
}

// Visits the parts of a regex, outermost first, until `change` replaces one. Text is cut into
// words, numbers and marks. Conditions are left alone.
Regex with_sites(const Regex& regex,
                 const std::function<std::optional<Regex>(const Regex&)>& change) {
  if (regex.kind() == Kind::literal) {
    const std::string text = encode_utf8(regex.text());
    std::vector<Regex> runs;
    for (const std::string_view run : runs_of(text)) {
      const Regex piece = Regex::literal(decode_utf8(run));
      runs.push_back(change(piece).value_or(piece));
    }
    return Regex::concat(std::move(runs));
  }
  if (regex.kind() == Kind::negation) return regex;
  if (regex.kind() != Kind::concat && regex.kind() != Kind::both) {
    if (auto other = change(regex)) return *other;
  }
  if (is_range_of_numbers(regex)) return regex;
  return map_children(regex, [&](const Regex& child) {
    const bool is_condition = regex.kind() == Kind::both && child != regex.children()[0];
    return is_condition ? child : with_sites(child, change);
  });
}

void edit_class(const CharSet& members, Edits& edits) {
  const auto add = [&](const CharSet& other, std::string_view kind) {
    if (!other.empty() && other != members) edits.push_back({Regex::set(other), kind});
  };
  const bool has_letters = members.intersects(chars::letter());
  const bool is_separator = !members.intersects(alphanumeric());
  if (is_separator) edits.push_back({Regex::optional(Regex::set(members)), "optional mark"});
  if (is_separator && members.intersects(CharSet::of(U"/.-")))
    add(members | CharSet::of(U"/.-"), "date marks");
  if (has_letters) add(members | chars::digit(), "with digits");
  if (has_letters) add(members - chars::digit(), "without digits");
  for (const CharSet* all : {&chars::digit(), &chars::upper(), &chars::lower()}) {
    if (members.intersects(*all)) add(members | *all, "whole class");
  }
  if (members.contains('~')) add(members & chars::word(), "word class");
  if (!has_letters && !is_separator) return;
  for (const char32_t mark : std::u32string_view(is_separator ? U" -./" : U" -._")) {
    const CharSet one = CharSet::of(mark);
    if (members.contains(mark)) add(members - one, "without mark");
    add(members | one, is_separator ? "other separator" : "with mark");
  }
}

// Any text of the same kinds of character and the same length.
Regex like(const Regex& text) {
  CharSet members;
  for (const CharSet* all : {&chars::digit(), &chars::upper(), &chars::lower()})
    members = characters_used(text).intersects(*all) ? members | *all : members;
  const Bounds length = length_bounds(text);
  return Regex::repeat(Regex::set(members), length.min, length.max);
}

void edit_text(const Regex& literal, Edits& edits) {
  const CharSet used = characters_used(literal);
  if (!alphanumeric().includes(used)) {
    if (as_class(literal)) edit_class(used, edits);
    return;
  }
  edits.push_back({like(literal), chars::digit().includes(used) ? "any digits" : "any letters"});
  edits.push_back({run_of(characters_used(like(literal))), "any run"});
  edits.push_back({Regex::optional(literal), "optional text"});
}

void edit_number(Bounds digits, Edits& edits) {
  static const Edits fields{{numbers_between("01", "12"), "field"},
                            {numbers_between("01", "31"), "field"},
                            {numbers_between("00", "23"), "field"},
                            {numbers_between("00", "59"), "field"}};
  if (digits == Bounds{2, 2}) edits.insert(edits.end(), fields.begin(), fields.end());
  if (digits == Bounds{4, 4}) edits.push_back({numbers_between("1900", "2099"), "century"});
  if (digits == Bounds{1, 3}) edits.push_back({numbers_between("0", "255"), "byte"});
  if (digits.min == 0) return;
  const std::uint32_t most = digits.max - (digits.max == Regex::unbounded ? 0 : 1);
  const Regex rest = Regex::repeat(Regex::set(chars::digit()), digits.min - 1, most);
  const Regex unpadded = Regex::concat({Regex::set(CharSet::range('1', '9')), rest});
  edits.push_back({unpadded, "from one"});
  if (digits.min == 1)
    edits.push_back({Regex::either({Regex::literal(U"0"), unpadded}), "no leading zero"});
}

void edit_choice(const Regex& choice, Edits& edits) {
  if (!is_range_of_numbers(choice)) {
    if (chars::letter().includes(characters_used(choice)))
      edits.push_back({like(choice), "unlisted"});
    return;
  }
  const Regex zero = Regex::literal(U"0");
  const auto with_zero = [&](const Regex& from, const Regex& to) {
    return map_children(choice, [&](const Regex& branch) {
      const auto factors = factors_of(branch);
      return factors.size() == 2 && factors[0] == from ? Regex::concat({to, factors[1]}) : branch;
    });
  };
  edits.push_back({with_zero(zero, Regex::optional(zero)), "unpadded"});
  edits.push_back({with_zero(Regex::optional(zero), zero), "padded"});
  if (const Bounds length = length_bounds(choice); length.min < length.max)
    edits.push_back({Regex::concat({Regex::optional(zero), choice}), "leading zero"});
  edits.push_back({like(choice), "unchecked"});
}

class Editor {
 public:
  Editor(const Query& query, std::span<const std::uint32_t> counts)
      : query_(query), counts_(counts) {}

  /// How many samples it misses and negatives it matches, counting no further than `most`,
  /// which is also the answer once the work has run out.
  [[nodiscard]] std::size_t faults(const Regex& regex, std::size_t most) const {
    if (is_spent()) return most;
    std::size_t count = 0;
    for (const std::u32string& sample : query_.samples)
      count += count < most && !matches(regex, sample) ? 1 : 0;
    for (const std::u32string& negative : query_.negatives)
      count += count < most && matches(regex, negative) ? 1 : 0;
    return count;
  }

  [[nodiscard]] Edits edits_of(const Regex& regex) const {
    throw_if_cancelled(query_.stop);
    std::vector<Regex> sites;
    with_sites(regex, [&](const Regex& site) { return sites.push_back(site), std::nullopt; });
    if (sites.size() > most_sites || is_spent()) return {};
    Edits all = edits_of_whole(regex);
    std::set<std::size_t> seen;
    for (const Regex& site : sites) {
      if (!seen.insert(site.hash()).second) continue;
      const auto twins = std::ranges::count(sites, site);
      for (std::ptrdiff_t only = 0; only <= (twins > 1 && twins <= most_singled_out ? twins : 0);
           ++only) {
        const auto with = [&](const Regex& other) {
          return with_sites(regex, [&, number = 0](const Regex& each) mutable {
            return each == site && (only == 0 || ++number == only) ? std::optional(other)
                                                                   : std::nullopt;
          });
        };
        for (const Edit& edit : edits_of_site(site, with))
          all.push_back({with(edit.regex), edit.kind, only > 0});
      }
    }
    seen = {regex.hash()};
    std::erase_if(all, [&](const Edit& each) { return !seen.insert(each.regex.hash()).second; });
    return all;
  }

 private:
  using Rebuild = std::function<Regex(const Regex&)>;

  [[nodiscard]] bool is_spent() const { return work_ > most_characters; }

  // Each condition is tried on the whole line only, which is quick.
  [[nodiscard]] bool matches(const Regex& regex, std::u32string_view line) const {
    work_ += line.size() + 1;
    if (regex.kind() == Kind::negation) return !matches(regex.body(), line);
    if (regex.kind() != Kind::both) return matches_whole(regex, line);
    return std::ranges::all_of(regex.children(),
                               [&](const Regex& each) { return matches(each, line); });
  }

  static Edits edits_of_whole(const Regex& regex) {
    if (is_boolean(regex)) return {};
    // People make up values such as 12345, which a regex should not keep.
    const Regex any_numbers = with_sites(regex, [](const Regex& site) {
      const bool is_number =
          site.kind() == Kind::literal && chars::digit().includes(characters_used(site));
      return is_number ? std::optional(like(site)) : std::nullopt;
    });
    Edits edits{{in_case(regex, Case::either), "either case"},
                {in_case(regex, Case::upper), "upper case"},
                {in_case(regex, Case::lower), "lower case"},
                {any_numbers, "any digits"}};
    const CharSet used = characters_used(regex);
    if (!(chars::digit() | CharSet::of(U".,")).includes(used)) return edits;
    edits.push_back({Regex::concat({parse_regex("-?"), regex}), "minus"});
    edits.push_back({Regex::concat({parse_regex(R"(\+?)"), regex}), "plus"});
    if (!used.contains('.'))
      edits.push_back({Regex::concat({regex, parse_regex(R"((?:\.\d+)?)")}), "fraction"});
    return edits;
  }

  [[nodiscard]] Edits edits_of_site(const Regex& site, const Rebuild& with) const {
    Edits edits;
    if (site.kind() == Kind::set) edit_class(site.members(), edits);
    if (site.kind() == Kind::literal) edit_text(site, edits);
    if (site.kind() == Kind::either) edit_choice(site, edits);
    if (is_optional(site)) {
      edits.push_back({site.body(), "required"});
      edits.push_back({Regex(), "left out"});
    } else if (site.kind() == Kind::repeat) {
      edit_count(site, with, edits);
      if (site.body() == Regex::set(chars::digit())) edit_number({site.min(), site.max()}, edits);
    }
    return edits;
  }

  void edit_count(const Regex& run, const Rebuild& with, Edits& edits) const {
    const std::uint32_t min = run.min(), max = run.max();
    const auto add = [&](std::uint32_t least, std::uint32_t most, std::string_view kind) {
      if (least <= most && most > 0)
        edits.push_back({Regex::repeat(run.body(), least, most), kind});
    };
    const auto keeps_samples = [&](std::uint32_t least, std::uint32_t most) {
      const Regex whole = with(Regex::repeat(run.body(), least, most));
      return std::ranges::all_of(query_.samples,
                                 [&](const auto& sample) { return matches(whole, sample); });
    };
    const bool is_stated = std::ranges::count(counts_, max) > 0;
    for (const std::uint32_t count : counts_) {
      if (!is_stated) add(min, count, max == Regex::unbounded ? "stated bound" : "stated most");
      if (count != min) add(count, max, "stated least");
    }
    if (min > 0) add(min - 1, max, min == 1 ? "none" : "one fewer");
    if (min > 2) add(1, max, "any fewer");
    if (max != Regex::unbounded) {
      add(min, max + 1, "one more");
      add(min, Regex::unbounded, is_stated ? "past stated" : "any more");
    }
    if (min == max || work_ > most_characters / 2 || !keeps_samples(min, max)) return;
    // The counts that the samples show
    std::uint32_t least = min, most = std::max(min, 1U);
    while (least < std::min(max, longest_run_tried) && keeps_samples(least + 1, max)) ++least;
    while (most < std::min(max, longest_run_tried) && !keeps_samples(min, most)) ++most;
    add(least, max, "least seen");
    if (most == longest_run_tried) return;
    add(min, most, "most seen");
    add(least, most, "counts seen");
  }

  const Query& query_;
  std::span<const std::uint32_t> counts_;
  mutable std::size_t work_ = 0;
};

}  // namespace

std::vector<std::uint32_t> counts_in(const Sentence& sentence) {
  constexpr std::size_t most_counts = 6, most_digits = 2;
  std::vector<std::uint32_t> counts;
  for (const Token& token : sentence.tokens) {
    if (token.text.size() > most_digits || !consists_of(token.text, is_digit)) continue;
    const auto count = static_cast<std::uint32_t>(std::stoi(token.text));
    if (count > 1 && counts.size() < most_counts && std::ranges::count(counts, count) == 0)
      counts.push_back(count);
  }
  return counts;
}

std::vector<Edit> neighbours_of(const Regex& regex, const Query& query,
                                std::span<const std::uint32_t> counts) {
  const Editor editor(query, counts);
  Edits edits = editor.edits_of(regex);
  std::erase_if(edits, [&](const Edit& each) { return editor.faults(each.regex, 1) > 0; });
  return edits;
}

// Each step takes the edit that leaves the fewest faults, and of those the likeliest.
std::vector<Edit> mending_of(const Regex& regex, const Query& query,
                             std::span<const std::uint32_t> counts,
                             const std::function<double(const Edit&)>& likelihood) {
  const Editor editor(query, counts);
  Edits steps;
  for (std::size_t faults = editor.faults(regex, SIZE_MAX); faults > 0;) {
    if (steps.size() == most_edits) return {};
    Edits edits = editor.edits_of(steps.empty() ? regex : steps.back().regex);
    std::vector<std::pair<double, const Edit*>> by_likelihood;
    for (const Edit& edit : edits) by_likelihood.emplace_back(-likelihood(edit), &edit);
    std::ranges::sort(by_likelihood);
    const Edit* best = nullptr;
    for (const auto& [cost, edit] : by_likelihood) {
      if (const std::size_t left = editor.faults(edit->regex, faults); left < faults) {
        best = edit;
        faults = left;
      }
    }
    if (best == nullptr) return {};
    steps.push_back(*best);
  }
  return steps;
}

}  // namespace inferex::english
