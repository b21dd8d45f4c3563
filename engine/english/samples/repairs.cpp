#include "engine/english/samples/repairs.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

// What a change costs, by how often writers need it.
constexpr double likely = 2;
constexpr double common = 3.5;
constexpr double rare = 5;
constexpr double drastic = 7;

constexpr std::size_t most_shared = 8;
constexpr std::size_t longest_example_read = 200;
constexpr auto unbounded = Regex::unbounded;

constexpr auto class_patterns =
    std::to_array<std::string_view>({"[0-9]", "[a-z]", "[A-Z]", "[A-Za-z]"});

bool is_plain(char32_t c) { return chars::letter().contains(c) || chars::digit().contains(c); }

// Letters that look alike, or differ only in case.
bool are_confused(char32_t a, char32_t b) {
  const auto among = [&](std::u32string_view set) {
    return set.find(a) != std::u32string_view::npos && set.find(b) != std::u32string_view::npos;
  };
  return (chars::letter().contains(a) && (a ^ b) == ('a' ^ 'A')) || among(U"Iil1") ||
         among(U"Oo0") || among(U":;") || among(U",.") || among(U"-_");
}

}  // namespace

Repairs::Repairs(Terms& terms, Denoter& denoter, const Query& query)
    : terms_(terms), denoter_(denoter), query_(query) {
  CharSet shared = query.samples.empty() ? CharSet() : chars::dot();
  for (const std::u32string& example : query.samples) {
    const CharSet its = CharSet::of(example.substr(0, longest_example_read));
    used_ = used_ | its;
    shared = shared & its;
  }
  for (const CharSet::Range& range : shared.ranges()) {
    for (char32_t c = range.first; c <= range.last && shared_.size() < most_shared; ++c)
      shared_ += c;
  }
  for (const std::string_view pattern : class_patterns) classes_.push_back(terms.pattern(pattern));
}

std::vector<Repair> Repairs::repairs_of(TermId discourse, bool matches_examples) {
  List repairs = changes_of(discourse);
  repairs.push_back({made_inclusive(discourse), likely / 2});
  add_list_shapes(discourse, repairs);
  if (matches_examples) add_conditions(discourse, repairs);
  std::stable_sort(repairs.begin(), repairs.end(),
                   [](const Repair& a, const Repair& b) { return a.cost < b.cost; });
  return repairs;
}

// A writer who means "more than 3" to include 3 does so throughout.
TermId Repairs::made_inclusive(TermId id) {
  const Term term = terms_[id];
  if (term.op == Op::next || term.op == Op::previous) return term.first;
  if (term.first == Terms::none && term.second == Terms::none) return id;
  const TermId first = made_inclusive(term.first);
  return terms_.make(term.op, first, made_inclusive(term.second));
}

// The separator that the examples share, and as many fields as the first has or any number.
void Repairs::add_list_shapes(TermId discourse, List& repairs) {
  for (const char32_t c : shared_) {
    if (is_plain(c)) continue;
    const TermId separator = terms_.make(Op::separator, terms_.text(encode_utf8({&c, 1})));
    const TermId list = terms_.make(Op::then, discourse, separator);
    const std::u32string& example = query_.samples.front();
    const auto fields =
        static_cast<std::uint32_t>(1 + std::count(example.begin(), example.end(), c));
    repairs.push_back({list, common});
    repairs.push_back(
        {terms_.make(Op::then, list, terms_.make(Op::parts, count(fields, fields))), common});
  }
}

std::vector<Repair> Repairs::changes_of(TermId id) {
  const Term term = terms_[id];
  List repairs;
  if (term.op == Op::count) {
    change_count(id, repairs);
    return repairs;
  }
  if (term.op == Op::field || term.op == Op::none) return repairs;
  change_class(id, repairs);
  change_text(id, repairs);
  change_operator(id, repairs);
  if (term.op == Op::set || term.op == Op::range || term.op == Op::mask) return repairs;

  const auto changes_within = [&](TermId operand) {
    List inner = changes_of(operand);
    const bool holds_parts = term.op == Op::cat || term.op == Op::pair || term.op == Op::item;
    const Op op = terms_[operand].op;
    if (holds_parts && op != Op::cat && op != Op::pair && op != Op::none)
      change_part(operand, inner);
    if ((term.op == Op::allow || term.op == Op::repeat) && op != Op::count && op != Op::exactly) {
      add_to_class(operand, inner);
    }
    return inner;
  };
  for (const auto& [first, cost] : changes_within(term.first)) {
    repairs.push_back({terms_.make(term.op, first, term.second), cost});
  }
  for (const auto& [second, cost] : changes_within(term.second)) {
    repairs.push_back({terms_.make(term.op, term.first, second), cost});
  }
  return repairs;
}

void Repairs::change_count(TermId id, List& repairs) {
  const auto bounds = denoter_.count_of(id);
  if (!bounds) return;
  const auto [min, max] = *bounds;
  const auto add = [&](std::uint32_t new_min, std::uint32_t new_max, double cost) {
    if (new_min <= new_max && new_max > 0) repairs.push_back({count(new_min, new_max), cost});
  };
  if (min > 0) add(min - 1, max, common);
  if (min > 2) add(1, max, common);
  add(min + 1, max, common);
  if (max == unbounded) {
    add(min, min, common);
    for (std::uint32_t more = 1; more <= 3; ++more) add(min, min + more, rare);
    return;
  }
  add(min, max + 1, common);
  add(min, max + 2, common + 0.5);
  add(min, unbounded, common + 0.25);
  add(min, max - 1, common);
  if (min != max || min == 0) return;
  add(min - 1, max - 1, common - 0.5);
  add(min + 1, max + 1, common - 0.5);
}

void Repairs::change_class(TermId id, List& repairs) {
  const Term term = terms_[id];
  if (term.op != Op::pattern || !as_class(denoter_.regex_of(id))) return;
  for (const TermId other : classes_) {
    if (other != id) repairs.push_back({other, common});
  }
}

// Text becomes what stands in the examples, if that differs in one character.
void Repairs::change_text(TermId id, List& repairs) {
  if (terms_[id].op != Op::text) return;
  const std::u32string text = decode_utf8(terms_.string_of(id));
  // The punctuation of a sentence often slips inside the quotes.
  if (text.size() > 1 && (text.back() == '.' || text.back() == ',')) {
    repairs.push_back({terms_.text(encode_utf8(text.substr(0, text.size() - 1))), likely / 2});
  }
  std::set<std::u32string> seen{text};
  for (const std::u32string& example : query_.samples) {
    const std::size_t length = std::min(example.size(), longest_example_read);
    for (std::size_t at = 0; at + text.size() <= length; ++at) {
      const std::u32string found = example.substr(at, text.size());
      std::size_t confusions = 0;
      std::size_t differences = 0;
      for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != found[i]) ++(are_confused(text[i], found[i]) ? confusions : differences);
      }
      const bool is_near = differences == 0 ||
                           (differences == 1 && confusions == 0 &&
                            (text.size() > 2 || 2 * examples_with(found) >= query_.samples.size()));
      if (is_near && seen.insert(found).second) {
        repairs.push_back({terms_.text(encode_utf8(found)), differences == 0 ? likely : rare});
      }
    }
  }
}

std::size_t Repairs::examples_with(std::u32string_view text) const {
  return std::count_if(
      query_.samples.begin(), query_.samples.end(),
      [&](const std::u32string& example) { return example.find(text) != std::u32string::npos; });
}

// A part of a sequence.
void Repairs::change_part(TermId id, List& repairs) {
  const Op op = terms_[id].op;
  // Text that no example has was probably not meant literally.
  const bool is_absent = op == Op::text && examples_with(decode_utf8(terms_.string_of(id))) == 0;
  repairs.push_back({terms_.text(""), is_absent ? likely : rare});
  if (op != Op::optional) repairs.push_back({terms_.make(Op::optional, id), common});
  if (op == Op::pattern || op == Op::text || op == Op::mix || op == Op::upper || op == Op::lower) {
    repairs.push_back({terms_.make(Op::some, id), common});
  }
  if (op != Op::repeat && op != Op::optional) {
    for (std::uint32_t times = 2; times <= 4; ++times) {
      repairs.push_back({terms_.make(Op::repeat, id, count(times, times)), rare});
    }
  }
  for (const char32_t c : shared_) {
    const TermId text = terms_.text(encode_utf8({&c, 1}));
    const double cost = is_plain(c) ? drastic : rare;
    repairs.push_back({terms_.make(Op::cat, id, text), cost});
    repairs.push_back({terms_.make(Op::cat, text, id), cost});
  }
}

void Repairs::add_to_class(TermId id, List& repairs) {
  const auto members = as_class(denoter_.unit_of(id));
  if (!members) return;
  const CharSet others = used_ - *members;
  for (const TermId other : classes_) {
    if (others.intersects(denoter_.regex_of(other).members())) {
      repairs.push_back({terms_.make(Op::mix, id, other), rare - 0.5});
    }
  }
  const CharSet marks = others - chars::letter() - chars::digit();
  if (marks.empty() || marks.size() > 3) return;
  std::u32string listed;
  for (const CharSet::Range& range : marks.ranges()) {
    for (char32_t c = range.first; c <= range.last; ++c) listed += c;
  }
  const TermId more = terms_.make(Op::any_of, terms_.text(encode_utf8(listed)));
  repairs.push_back({terms_.make(Op::mix, id, more), rare});
}

void Repairs::change_operator(TermId id, List& repairs) {
  const Term term = terms_[id];
  const auto become = [&](Op op, double cost) {
    repairs.push_back({terms_.make(op, term.first, term.second), cost});
  };
  const auto unwrap = [&](double cost) { repairs.push_back({term.first, cost}); };
  switch (term.op) {
    case Op::some:
    case Op::optional:
    case Op::upper:
    case Op::lower:
      return unwrap(common);
    case Op::mix:
      return become(Op::apart, likely);
    case Op::negation:
      return unwrap(drastic);
    case Op::scattered:
      return become(Op::contains, likely);
    case Op::contains:
      become(Op::starts, rare);
      become(Op::ends, rare);
      become(Op::item, common);
      return become(Op::allow, rare);
    case Op::starts:
    case Op::ends:
      become(Op::item, common);
      return become(Op::contains, rare);
    case Op::item:
      return become(Op::allow, rare);
    case Op::then:
      return unwrap(terms_[term.second].op == Op::parts ? likely : rare);
    default:
      return;
  }
}

void Repairs::add_conditions(TermId discourse, List& repairs) {
  const auto add = [&](TermId statement, double cost) {
    repairs.push_back({terms_.make(Op::then, discourse, statement), cost});
  };
  const auto no = [&](TermId condition) { return terms_.make(Op::negation, condition); };
  TermId alphabet = Terms::none;
  for (const TermId members : classes_) {
    add(no(terms_.make(Op::contains, members)), rare);
    for (const Op edge : {Op::starts, Op::ends}) {
      add(terms_.make(edge, members), drastic);
      add(no(terms_.make(edge, members)), drastic);
    }
    if (!used_.intersects(denoter_.regex_of(members).members()) || members == classes_.back())
      continue;
    alphabet = alphabet == Terms::none ? members : terms_.make(Op::mix, alphabet, members);
  }
  if (alphabet != Terms::none) add(terms_.make(Op::allow, alphabet), common);
}

TermId Repairs::count(std::uint32_t min, std::uint32_t max) {
  const TermId low = terms_.text(std::to_string(min));
  return terms_.make(Op::count, low,
                     max == unbounded ? terms_.make(Op::many) : terms_.text(std::to_string(max)));
}

}  // namespace inferex::english
