#include "engine/template/values.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "engine/formats/catalogue.h"
#include "engine/regex/offsets.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"
#include "engine/template/captures.h"
#include "engine/template/fields.h"
#include "engine/template/template_of.h"
#include "engine/template/tokens.h"
#include "engine/template/words.h"

namespace inferex {
namespace {

/// The smallest parts: a token of constant text, or a factor that varies.
using Atoms = std::span<const Part>;

constexpr std::u32string_view dividing_marks = U" \t\"'()[]{}<>=,;|:";
/// The kinds of format whose values may hold dividing marks.
constexpr std::string_view spanning_groups =
    " timestamp date time elapsed ip mac prefix url uri urn arn digest phone size duration price ";
/// Past this many, columns are a list, and share one group.
constexpr std::uint32_t most_columns_apart = 30;
/// `split` can be quadratic.
constexpr std::size_t longest_split = 500;

bool is_dividing(char32_t c) { return dividing_marks.find(c) != std::u32string_view::npos; }

bool is_constant(const Part& part) { return part.regex.kind() == Regex::Kind::literal; }

/// A mark, padding, or optional words such as `(?:invalid user )?`.
bool divides(const Part& atom) {
  if (atom.grouping != Captured::open || is_clause(atom)) return true;
  const Regex& body = is_optional(atom.regex) ? atom.regex.body() : atom.regex;
  const std::u32string_view text = body.text();
  if (!text.empty()) return is_dividing(text.front()) || is_dividing(text.back());
  return atom.format == nullptr && (atom.regex.kind() == Regex::Kind::boundary ||
                                    CharSet::of(dividing_marks).includes(characters_used(body)));
}

/// The tokens of a regex, with `(?:,\d+){3}` written out so that each column can have a group.
std::vector<Regex> written_out(const Regex& regex) {
  std::vector<Regex> factors;
  for (const Regex& factor : tokens_of(regex)) {
    const bool is_counted = factor.kind() == Regex::Kind::repeat && factor.min() == factor.max() &&
                            factor.max() <= most_columns_apart;
    const std::vector<Regex> turn = is_counted ? tokens_of(factor.body()) : std::vector<Regex>();
    if (turn.size() < 2 || !(divides({turn.front()}) || divides({turn.back()}))) {
      factors.push_back(factor);
      continue;
    }
    for (std::uint32_t i = 0; i < factor.max(); ++i) {
      factors.insert(factors.end(), turn.begin(), turn.end());
    }
  }
  return factors;
}

Parts atoms_within(const Part& part) {
  const std::vector<Regex> factors = written_out(part.regex);
  if (factors.size() == 1 && !part.branches.empty()) return {part};
  Parts atoms;
  for (const Regex& factor : factors) atoms.push_back({factor});
  for (const std::u32string& value : part.values) {
    const auto pieces = value.size() > longest_split ? std::nullopt : split(factors, value);
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      atoms[i].values.emplace_back(pieces ? (*pieces)[i] : factors[i].text());
    }
  }
  for (Part& atom : atoms) {
    const Regex::Kind kind = (is_optional(atom.regex) ? atom.regex.body() : atom.regex).kind();
    if (kind != Regex::Kind::concat && kind != Regex::Kind::either) continue;
    atom.branches = template_of(atom.regex, atom.values).parts.front().branches;
  }
  return atoms;
}

/// The values of a record inside a line, such as `GET / HTTP/1.1`, with the catalogue's names.
Parts values_of_record(const Part& record) {
  Parts values = whole_values(atoms_within({.regex = record.regex, .values = record.values}));
  const auto is_value = [](const Part& part) { return part.grouping == Captured::whole; };
  for (const std::string_view pattern : record.format->fields()) {
    Parts named = parts_of_pattern(parse_regex(pattern));
    std::erase_if(named, std::not_fn(is_value));
    if (std::ranges::count_if(values, is_value) != std::ssize(named)) continue;
    auto next = named.begin();
    for (Part& value : values) {
      if (is_value(value)) value.name = next++->name;
    }
    break;
  }
  return values;
}

Parts atoms_of(const Parts& parts) {
  Parts atoms;
  for (const Part& part : parts) {
    const bool is_open = part.grouping == Captured::open;
    const bool is_record = part.format != nullptr && !part.format->fields().empty();
    Parts pieces = !is_open || (part.format != nullptr && !is_record) ? Parts{part}
                   : is_record                                        ? values_of_record(part)
                                                                      : atoms_within(part);
    std::ranges::move(pieces, std::back_inserter(atoms));
  }
  return atoms;
}

std::size_t word_length(Atoms atoms) {
  return static_cast<std::size_t>(std::ranges::find_if(atoms, divides) - atoms.begin());
}

/// The longest value of a spanning format at the front, as a count of atoms. It ends with a word.
std::pair<std::size_t, const formats::Format*> spanning_value(Atoms atoms) {
  std::pair<std::size_t, const formats::Format*> best{0, nullptr};
  std::u32string text;
  std::vector<std::size_t> ends;
  for (const Part& atom : atoms) {
    if (atom.grouping != Captured::open || atom.values.empty() || text.size() > longest_split)
      break;
    ends.push_back((text += atom.values[0]).size());
  }
  if (text.empty()) return best;
  for (const formats::Format* format :
       formats::starting(std::array{std::u32string_view(text)}, false)) {
    if (!is_listed(format->group(), spanning_groups)) continue;
    // Any two numbers with a space between them are some country's phone number.
    if (format->group() == "phone" && chars::digit().contains(text.front())) continue;
    const std::size_t longest = formats::longest_sign(*format, text);
    for (auto length =
             static_cast<std::size_t>(std::ranges::upper_bound(ends, longest) - ends.begin());
         length > best.first; --length) {
      // A URL's sign would also take the quote that closes it.
      const bool ends_word = !divides(atoms[length - 1]) || is_clause(atoms[length - 1]);
      if (ends_word && word_length(atoms.subspan(length)) == 0 &&
          support_for(*format, joined(atoms.first(length))) > 0) {
        best = {length, format};
      }
    }
  }
  return best;
}

/// Whether a constant word is a value all the same, as in `env=prod` or `"env":"prod"`.
bool is_assigned(const Parts& done, Atoms rest) {
  if (done.empty() || !is_constant(done.back())) return false;
  std::u32string_view before = done.back().regex.text();
  if (before.ends_with('"')) {
    if (rest.empty() || rest.front().regex.text() != U"\"") return false;
    before.remove_suffix(1);
  }
  const bool follows_key = before.size() > 1 && before.ends_with('=') &&
                           chars::word().contains(before[before.size() - 2]);
  const bool follows_member = before.ends_with(U"\":") || before.ends_with(U"\": ");
  return follows_key || (follows_member && std::ranges::count(before, U'"') > 1);
}

/// The constant `gate` in `TIMESTAMP gate sshd[12]:`.
bool is_logging_host(const Parts& done, Atoms rest) {
  if (done.size() != 2 || done[0].format == nullptr || done[0].format->group() != "timestamp" ||
      done[1].regex.text() != U" " || rest.empty() || rest.front().regex.text() != U" ") {
    return false;
  }
  rest = rest.subspan(1 + word_length(rest.subspan(1)));
  return rest.size() > 1 && rest[0].regex.text() == U"[" && is_numeric(rest[1].regex);
}

class Grouper {
 public:
  explicit Grouper(Atoms atoms) : rest_(atoms) {
    // Where these divide columns, a comma between digits is a decimal one.
    has_decimal_commas_ = std::ranges::any_of(atoms, [](const Part& atom) {
      return atom.regex.text() == U";" || atom.regex.text() == U"\t";
    });
  }

  Parts run() && {
    while (!rest_.empty()) {
      const Part& next = rest_.front();
      const bool may_start = !divides(next) || next.regex.text() == U":";
      const auto [length, format] = may_start ? spanning_value(rest_) : Spanning{};
      if (format != nullptr) {
        Part value = take(length);
        if (value.format == nullptr) value.format = format;
        const bool stays_text = is_constant(value) && !is_listed(format->group(), " ip timestamp ");
        stays_text ? add_text(std::move(value)) : add_value(std::move(value));
      } else if (next.grouping == Captured::whole ||
                 (next.grouping == Captured::open && is_clause(next))) {
        done_.push_back(take(1));
      } else if (next.regex.text() == U":" && rest_.size() > 2 &&
                 regex_of(rest_.first(3)).text() == U"://") {
        add_text(take(3));
      } else if (divides(next) || is_sigil()) {
        add_text(take(1));
      } else {
        add_word();
      }
    }
    return std::move(done_);
  }

 private:
  using Spanning = std::pair<std::size_t, const formats::Format*>;

  Part take(std::size_t count) {
    Part part = count == 1 ? rest_.front() : joined(rest_.first(count));
    rest_ = rest_.subspan(count);
    return part;
  }

  /// The mark that leads `#12`, or `/10.0.0.1` as Java prints it.
  [[nodiscard]] bool is_sigil() const {
    if (word_length(rest_) != 2) return false;
    const std::u32string_view mark = rest_[0].regex.text();
    const bool is_address = rest_[1].format != nullptr && rest_[1].format->group() == "ip";
    return mark == U"/" ? is_address : (mark == U"#" || mark == U"*") && is_numeric(rest_[1].regex);
  }

  void add_word() {
    std::size_t length = word_length(rest_);
    if (has_decimal_commas_ && length + 1 < rest_.size() && rest_[length].regex.text() == U"," &&
        is_numeric(rest_[length - 1].regex) && is_numeric(rest_[length + 1].regex)) {
      length += 1 + word_length(rest_.subspan(length + 1));
    }
    // The stop that ends a sentence is no part of its last word.
    while (length > 1 && is_constant(rest_[length - 1]) &&
           CharSet::of(U".!?").includes(characters_used(rest_[length - 1].regex))) {
      --length;
    }
    Part word = take(length);
    if (is_constant(word) ? is_assigned(done_, rest_) || is_logging_host(done_, rest_)
                          : !is_separator(word)) {
      add_value(std::move(word));
    } else {
      add_text(std::move(word));
    }
  }

  void add_value(Part value) {
    if (value.format == nullptr) value.format = format_of(value);
    if (goes_on(value)) {
      const formats::Format* format = value.format;
      const bool is_timestamp = format != nullptr && format->group() == "time";
      value = joined(Parts{done_[done_.size() - 2], done_.back(), std::move(value)});
      value.name = is_timestamp ? "timestamp" : "";
      done_.resize(done_.size() - 2);
    }
    value.grouping = Captured::whole;
    value.branches.clear();
    done_.push_back(std::move(value));
  }

  /// A time after a date, or the next capitalised word of a name.
  [[nodiscard]] bool goes_on(const Part& value) const {
    if (done_.size() < 2 || done_.back().regex.text() != U" ") return false;
    const Part& last = done_[done_.size() - 2];
    if (last.grouping != Captured::whole || !last.name.empty()) return false;
    const auto is = [](const Part& part, std::string_view group) {
      return part.format != nullptr && part.format->group() == group;
    };
    const auto is_capitalised = [&](const Part& part) {
      return (part.format == nullptr || is(part, "name")) &&
             first_characters(part.regex) == chars::upper() &&
             last_characters(part.regex) == chars::lower();
    };
    return (is(last, "date") && is(value, "time")) ||
           (is_capitalised(last) && is_capitalised(value));
  }

  void add_text(Part text) {
    if (!done_.empty() && done_.back().grouping == Captured::none && is_constant(done_.back()) &&
        is_constant(text)) {
      text = joined(Parts{std::move(done_.back()), std::move(text)});
      done_.pop_back();
    }
    text.format = nullptr;
    text.grouping = Captured::none;
    done_.push_back(std::move(text));
  }

  Atoms rest_;
  Parts done_;
  bool has_decimal_commas_ = false;
};

}  // namespace

Parts whole_values(const Parts& parts) {
  const Parts atoms = atoms_of(parts);
  return Grouper(atoms).run();
}

Parts parts_of_pattern(const Regex& pattern) {
  Parts parts;
  for (const Regex& factor : factors_of(pattern)) {
    if (factor.kind() == Regex::Kind::capture) {
      parts.push_back({.regex = factor.body(),
                       .name = std::string(factor.name()),
                       .named_by = NameSource::role,
                       .grouping = Captured::whole});
    } else if (factor.holds(Regex::Kind::capture)) {
      const Regex& choice = is_optional(factor) ? factor.body() : factor;
      Part& clause = parts.emplace_back(Part{without_captures(factor)});
      const bool is_choice = choice.kind() == Regex::Kind::either;
      for (const Regex& branch : is_choice ? choice.children() : std::span(&choice, 1)) {
        clause.branches.push_back(parts_of_pattern(branch));
      }
    } else {
      parts.push_back({.regex = factor, .grouping = Captured::none});
    }
  }
  return parts;
}

}  // namespace inferex
