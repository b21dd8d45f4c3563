#include "engine/english/meaning/denote.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"

namespace inferex::english {
namespace {

// A stretch of the line and all that is said about it.
struct Stretch {
  std::vector<Regex> items;
  std::vector<Regex> alphabet;
  std::vector<Regex> conditions;
  bool omissible = false;

  [[nodiscard]] bool has_body() const { return !items.empty() || !alphabet.empty(); }
  [[nodiscard]] bool is_narrowed() const { return !alphabet.empty() || !conditions.empty(); }

  [[nodiscard]] Regex regex() const {
    std::vector<Regex> all;
    if (!items.empty()) all.push_back(Regex::concat(items));
    if (!alphabet.empty()) all.push_back(Regex::repeat(one_of(alphabet), 1, Regex::unbounded));
    all.insert(all.end(), conditions.begin(), conditions.end());
    const Regex narrowed = all.empty() ? Regex() : all_of(std::move(all));
    return omissible ? Regex::optional(narrowed) : narrowed;
  }
};

// The whole line, or one of its fields: stretches that lie end to end.
struct Subject {
  std::vector<Stretch> stretches{1};
  bool ends_with_word = false;

  [[nodiscard]] bool has_body() const { return stretches.front().has_body(); }
  [[nodiscard]] bool is_described() const { return has_body() || stretches.front().is_narrowed(); }

  void append(const Regex& item) {
    if (stretches.back().has_body() && stretches.back().is_narrowed()) stretches.emplace_back();
    stretches.back().items.push_back(item);
  }

  [[nodiscard]] Regex regex() const {
    std::vector<Regex> parts;
    parts.reserve(stretches.size());
    for (const Stretch& stretch : stretches) parts.push_back(stretch.regex());
    return Regex::concat(std::move(parts));
  }

  // "A digit and then a comma" does not add a comma to the one that separates the fields.
  void drop_separator(const Regex& separator) {
    std::vector<Regex>& last = stretches.back().items;
    if (!last.empty() && last.back() == separator) last.pop_back();
    std::vector<Regex>& first = stretches.front().items;
    if (!first.empty() && first.front() == separator) first.erase(first.begin());
  }
};

// A format stands in where nothing spells the text out, and lends what is left unsaid.
void apply_topic(const Regex& format, Stretch& stretch) {
  std::vector<Regex> factors(factors_of(format).begin(), factors_of(format).end());
  if (!stretch.items.empty()) {
    stretch.items = {spelled_out(format, Regex::concat(stretch.items))};
    return;
  }
  // A format that is only a run of characters, such as a user name, gives way to what is stated.
  if (!stretch.alphabet.empty()) {
    const bool only_adds = !characters_used(one_of(stretch.alphabet)).intersects(alphanumeric());
    if (only_adds) stretch.alphabet.push_back(Regex::set(characters_used(format)));
    const bool only_narrows = factors.size() > 1 && characters_used(format).includes(
                                                        characters_used(one_of(stretch.alphabet)));
    if (is_run(format) && (only_adds || !only_narrows) &&
        first_characters(format).intersects(alphanumeric()))
      return;
    if (!can_match(
            Regex::both({format, Regex::repeat(one_of(stretch.alphabet), 1, Regex::unbounded)}))) {
      stretch.alphabet.push_back(Regex::set(characters_used(format) - alphanumeric()));
    }
  }
  const bool has_length = std::ranges::any_of(stretch.conditions, [](const Regex& condition) {
    return condition.kind() == Regex::Kind::repeat && condition.body() == any_character();
  });
  if (has_length && is_run(format) && factors.back().kind() == Regex::Kind::repeat) {
    factors.back() = Regex::repeat(factors.back().body(), 1, Regex::unbounded);
  }
  stretch.items.push_back(Regex::concat(std::move(factors)));
}

class Discourse {
 public:
  explicit Discourse(Denoter& denoter) : denoter_(denoter), terms_(denoter.terms()) {}

  Regex read(TermId discourse) && {
    std::vector<TermId> statements = terms_.operands(Op::then, discourse);
    if (!attach_remarks(statements)) return Regex::nothing();
    for (std::size_t i = 0; i < statements.size(); ++i) {
      const Term statement = terms_[statements[i]];
      const bool goes_on = i + 1 < statements.size() && terms_[statements[i + 1]].op == Op::item;
      if (statement.op == Op::each) {
        makes_sense_ = makes_sense_ && i > 0;
        for (const TermId kind :
             terms_.operands(Op::mix, i > 0 ? terms_[statements[i - 1]].first : Terms::none))
          hear(terms_.make(Op::contains, kind));
      } else if (statement.op == Op::starts && goes_on) {
        append(statement.first);
      } else {
        hear(statements[i]);
      }
    }
    if (!makes_sense_) return Regex::nothing();
    const Regex once = assemble();
    const Regex whole = Regex::repeat(once, times_.min, times_.max);
    return ignores_case_ ? in_case(whole, Case::either) : whole;
  }

 private:
  static constexpr int whole_line = 0;
  static constexpr int most_fields = 20;

  // A remark changes the one format or item that the description has. A search stands alone.
  bool attach_remarks(std::vector<TermId>& statements) {
    std::erase_if(statements,
                  [&](TermId id) { return id == Terms::none || terms_[id].op == Op::label; });
    const auto kind = [&](TermId id) { return op_of(id); };
    const auto count = [&](Op op) { return std::ranges::count(statements, op, kind); };
    if (count(Op::topic) > 1 || (count(Op::seek) > 0 && std::ssize(statements) > 1)) return false;
    for (TermId& id : statements) {
      const Term statement = terms_[id];
      // Alone, "exactly one @" counts a mark in the line, as nobody needs a regex for "@".
      if (statements.size() == 1 && statement.op == Op::item && is_tally(terms_[statement.first]))
        id = terms_.make(Op::tally, statement.first);
      const bool refines_topic =
          count(Op::topic) == 1 && count(Op::item) == 1 && statement.op == Op::item &&
          (op_of(statement.first) == Op::mask ||
           (op_of(statement.first) == Op::range && is_number(statements[0])));
      if (refines_topic) id = terms_.make(Op::remark, statement.first);
    }
    if (count(Op::remark) == 0) return true;
    if (count(Op::item) > 1 || count(Op::topic) + count(Op::item) == 0) return false;
    TermId& subject =
        *std::ranges::find(statements, count(Op::item) > 0 ? Op::item : Op::topic, kind);
    for (const TermId id : statements) {
      if (op_of(id) == Op::remark)
        subject = terms_.make(op_of(subject),
                              terms_.make(Op::vary, terms_[subject].first, terms_[id].first));
    }
    return true;
  }

  [[nodiscard]] bool is_number(TermId topic) const {
    return Varied(terms_[topic].first, terms_).format == formats::find("any-number");
  }

  bool is_tally(const Term& item) {
    if (item.op != Op::repeat || denoter_.unit_of(item.first).text().size() != 1) return false;
    const Bounds count = denoter_.count_of(item.second).value_or(Bounds{2, 2});
    return count.min <= 1 && count.max != Regex::unbounded &&
           (count.max > 1 || op_of(item.second) == Op::exactly);
  }

  [[nodiscard]] Op op_of(TermId id) const { return terms_[id].op; }

  void hear(TermId id) {
    const Term statement = terms_[id];
    switch (statement.op) {
      case Op::remark:
        return;
      case Op::seek:
      case Op::item:
        return append(statement.first);
      case Op::lead:
        return tell([&](Subject& subject) {
          std::vector<Regex>& items = subject.stretches.front().items;
          items.insert(items.begin(), denoter_.regex_of(statement.first));
        });
      case Op::allow:
        makes_sense_ = makes_sense_ && as_class(denoter_.unit_of(statement.first));
        return tell([&](Subject& subject) {
          subject.stretches.back().alphabet.push_back(denoter_.unit_of(statement.first));
        });
      case Op::omissible:
        return tell([](Subject& subject) { subject.stretches.back().omissible = true; });
      case Op::field:
        return turn_to(statement.first);
      case Op::topic:
        topic_ = denoter_.regex_of(statement.first);
        makes_sense_ = makes_sense_ && topic_->kind() != Regex::Kind::nothing;
        return;
      case Op::separator:
        separator_ = denoter_.unit_of(statement.first);
        return;
      case Op::parts:
        parts_ = count_of(statement.first);
        return;
      case Op::times:
        times_ = count_of(statement.first);
        return;
      case Op::ignore_case:
        ignores_case_ = true;
        return;
      default:
        return tell([&](Subject& subject) {
          subject.stretches.back().conditions.push_back(denoter_.regex_of(id));
        });
    }
  }

  template <typename Change>
  void tell(Change change) {
    for (const int field : current_) change(subjects_[field]);
  }

  void append(TermId items) {
    makes_sense_ = makes_sense_ && denoter_.regex_of(items).kind() != Regex::Kind::nothing;
    for (const TermId item : terms_.operands(Op::cat, items)) {
      const bool is_word = denoter_.is_word(item);
      tell([&](Subject& subject) {
        if (is_word && subject.ends_with_word) subject.append(Regex::literal(U" "));
        subject.append(denoter_.regex_of(item));
        subject.ends_with_word = is_word;
      });
    }
  }

  Bounds count_of(TermId term) {
    const auto count = denoter_.count_of(term);
    makes_sense_ = makes_sense_ && count;
    return count.value_or(Bounds{1, 1});
  }

  [[nodiscard]] int last_field() const { return subjects_.rbegin()->first; }

  [[nodiscard]] int stated_fields() const {
    return parts_ && parts_->max <= most_fields ? static_cast<int>(parts_->max) : 0;
  }

  // Fields count from 1, or from -1 at the end. 0 is the next, `many` the rest and `none` each.
  void turn_to(TermId fields) {
    const int previous = current_.back();
    const int last = separator_ && stated_fields() > 0
                         ? stated_fields()
                         : std::max(stated_fields(), last_field() + 1);
    current_.clear();
    for (const TermId field : terms_.operands(Op::pair, fields)) {
      if (terms_[field].op == Op::many) {
        for (int other = 1; other <= last; ++other) {
          if (!subjects_.contains(other)) current_.push_back(other);
        }
      } else if (terms_[field].op == Op::text) {
        const std::string_view digits = terms_.string_of(field);
        int number = 0;
        std::from_chars(digits.begin(), digits.end(), number);
        current_.push_back(number == 0 ? previous + 1 : (number > 0 ? number : last + 1 + number));
      }
    }
    makes_sense_ = makes_sense_ && std::all_of(current_.begin(), current_.end(), [](int field) {
                     return field > 0 && field <= most_fields;
                   });
    if (current_.empty()) current_.push_back(whole_line);
  }

  Regex assemble() {
    Subject& common = subjects_[whole_line];
    // In "4 digits and 2 letters, space optional", the space goes between them.
    std::vector<Regex>& items = common.stretches.front().items;
    if (items.size() == 3 && is_optional(items[2]) &&
        CharSet::of(U" -").includes(characters_used(items[2])) &&
        characters_used(items[0]).intersects(alphanumeric()) &&
        characters_used(items[1]).intersects(alphanumeric()))
      std::swap(items[1], items[2]);
    if (topic_ && !separator_ && !common.has_body()) parts_.reset();
    if (topic_ && last_field() == whole_line) apply_topic(*topic_, common.stretches.front());
    if (separator_) return list_of_fields(*separator_);
    if (last_field() == whole_line) {
      if (!common.is_described()) return Regex::nothing();
      return parts_ && common.has_body() ? Regex::repeat(common.regex(), parts_->min, parts_->max)
                                         : common.regex();
    }
    // With no separator, what is said of no field comes first, or holds of the whole line.
    std::vector<Regex> fields;
    for (const auto& [number, subject] : subjects_) {
      if (number != whole_line || !common.stretches.front().items.empty()) {
        fields.push_back(subject.regex());
      }
    }
    Regex line = Regex::concat(std::move(fields));
    if (!common.stretches.front().items.empty() || !common.is_described()) return line;
    return all_of({line, common.regex()});
  }

  Regex list_of_fields(const Regex& separator) {
    for (auto& [number, subject] : subjects_) subject.drop_separator(separator);
    if (last_field() == whole_line) {
      return separated(field(whole_line, separator), separator,
                       parts_.value_or(Bounds{1, Regex::unbounded}));
    }
    std::vector<Regex> parts{field(1, separator)};
    for (int number = 2; number <= std::max(last_field(), stated_fields()); ++number) {
      parts.push_back(separator);
      parts.push_back(field(number, separator));
    }
    return Regex::concat(std::move(parts));
  }

  // A field of which nothing is said is like the one before it.
  Regex field(int number, const Regex& separator) {
    const Subject& common = subjects_[whole_line];
    while (number > 1 && !common.is_described() && !subjects_[number].is_described()) --number;
    const Subject& own = subjects_[number];
    std::vector<Regex> all;
    if (common.is_described()) all.push_back(common.regex());
    if (number != whole_line && own.is_described()) all.push_back(own.regex());
    if (!common.has_body() && !own.has_body()) {
      if (topic_) all.push_back(*topic_);
      const CharSet others = chars::dot() - as_class(separator).value_or(CharSet());
      all.insert(all.begin(), Regex::repeat(Regex::set(others), 1, Regex::unbounded));
    }
    return all_of(std::move(all));
  }

  Denoter& denoter_;
  Terms& terms_;
  std::map<int, Subject> subjects_{{whole_line, {}}};
  std::vector<int> current_{whole_line};
  /// What the text is about, which stands in if nothing spells it out: "a zip code: five digits".
  std::optional<Regex> topic_;
  std::optional<Regex> separator_;
  std::optional<Bounds> parts_;
  Bounds times_{1, 1};
  bool ignores_case_ = false;
  bool makes_sense_ = true;
};

}  // namespace

Regex read_discourse(TermId discourse, Denoter& denoter) {
  return Discourse(denoter).read(discourse);
}

}  // namespace inferex::english
