// The facts of a note, put together. A base comes from what is spelled out, else from a format, an
// alphabet or an example. Changes alter it, and conditions narrow it.
#include <algorithm>
#include <map>
#include <set>

#include "engine/english/meaning/formats.h"
#include "engine/english/meaning/regexes.h"
#include "engine/english/notes/examples.h"
#include "engine/english/notes/note.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/offsets.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;
using Ids = std::vector<TermId>;

/// About how often the first reading is right, by what it rests on.
constexpr double trust_in_words = 0.9, trust_in_format = 0.85, trust_in_guess = 0.65;

/// What a reading costs more if it is possible but odd.
constexpr float strain = 1.2F;

Regex nothing() { return Regex::nothing(); }

// A stated length takes the place of the usual one of a run, such as a user name.
Regex of_any_length(const Regex& run) {
  std::vector<Regex> factors(factors_of(run).begin(), factors_of(run).end());
  if (factors.back().kind() == Kind::repeat && factors.back().min() > 0)
    factors.back() = Regex::repeat(factors.back().body(), 1, Regex::unbounded);
  return Regex::concat(std::move(factors));
}

// Two open runs of the same characters, side by side, were rather two things said of one.
bool runs_together(const Regex& regex) {
  const auto is_open = [](const Regex& each) {
    return length_bounds(each).max == Regex::unbounded;
  };
  const auto factors = factors_of(regex);
  return std::ranges::adjacent_find(factors, [&](const Regex& left, const Regex& right) {
           const CharSet end = last_characters(left), start = first_characters(right);
           return is_open(left) && is_open(right) && !may_be_empty(right) &&
                  (end.includes(start) || start.includes(end)) && !end.contains('~');
         }) != factors.end();
}

class Facts {
 public:
  Facts(TermId all, Denoter& denoter, const Query& query)
      : denoter_(denoter), terms_(denoter.terms()), query_(query) {
    for (const TermId id : terms_.operands(Op::pair, all)) {
      const Op op = op_of(id);
      const bool is_change =
          (op >= Op::wish && op <= Op::example) || op == Op::range || op == Op::optional ||
          (op >= Op::upper && op <= Op::caseless && terms_[id].first == Terms::none);
      const bool is_condition = op < Op::then && op != Op::allow && op != Op::none;
      if (is_change) changes_.push_back(id);
      if (is_condition && !is_change) conditions_.push_back(id);
      if (op != Op::topic || std::ranges::count(by_op_[op], id) == 0) by_op_[op].push_back(id);
    }
    for (const TermId id : by_op_[Op::example])
      examples_.emplace_back(denoter.regex_of(terms_[id].first).text());
    std::ranges::sort(examples_);
  }

  std::optional<NoteReading> read() && {
    for (const Op op : {Op::item, Op::topic, Op::separator, Op::rest, Op::seek}) {
      if (by_op_[op].size() > 1) return {};
    }
    reading_.probability = trust_in_words;
    if (!gather_conditions()) return {};
    reading_.is_search = operand(Op::seek) != Terms::none;
    Regex regex = reading_.is_search ? unmarked(regex_of(Op::seek)) : narrowed(unmarked(base()));
    if (has(Op::ignore_case)) regex = in_case(regex, Case::either);
    if (regex.kind() == Kind::nothing || !can_match(regex) ||
        !std::ranges::all_of(examples_,
                             [&](const auto& each) { return matches_whole(regex, each); }))
      return {};
    reading_.regex = has(Op::omissible) ? Regex::optional(regex) : regex;
    // After "find", what may start with anything is still a whole line.
    if (has(Op::seek) && !reading_.is_search && !is_boolean(regex) && !may_be_empty(regex) &&
        !first_characters(regex).includes(chars::word() | CharSet::of(U" ~")) &&
        (has(Op::item) || has(Op::topic) || is_closed_)) {
      reading_.is_search = true;
      reading_.regex = around(as_word(regex));
      reading_.format = nullptr;
    }
    return std::move(reading_);
  }

 private:
  [[nodiscard]] Op op_of(TermId id) const { return terms_[id].op; }
  bool has(Op op) { return !by_op_[op].empty(); }
  TermId operand(Op op) { return has(op) ? terms_[by_op_[op][0]].first : Terms::none; }
  Regex regex_of(Op op) { return denoter_.regex_of(operand(op)); }
  Regex single(TermId id) { return denoter_.regex_of(terms_.make(Op::one, id)); }

  bool has_strange_name() {
    return std::ranges::any_of(by_op_[Op::label],
                               [&](TermId id) { return terms_[id].first != Terms::none; });
  }

  // One that was given as a number with no unit.
  bool has_bare_length() {
    return std::ranges::any_of(by_op_[Op::length],
                               [&](TermId id) { return terms_[id].second != Terms::none; });
  }

  bool gather_conditions() {
    for (const TermId id : by_op_[Op::allow]) {
      const auto members = as_class(denoter_.unit_of(terms_[id].first));
      // An alphabet is given once, and names nothing twice. Otherwise it was a sequence.
      const bool closes = terms_[id].second == Terms::none;
      const Ids listed = terms_.operands(Op::mix, denoter_.singular(terms_[id].first));
      if (!members || (closes && is_closed_) ||
          std::set(listed.begin(), listed.end()).size() < listed.size())
        return false;
      alphabet_ = alphabet_ | *members;
      is_closed_ = is_closed_ || closes;
    }
    // A bare "one digit" is a requirement only among the rules of a password.
    is_password_ = std::ranges::any_of(
        by_op_[Op::label], [&](TermId id) { return op_of(terms_[id].second) == Op::many; });
    if (has(Op::needs) && (has(Op::item) || (!has(Op::length) && !is_password_))) return false;
    for (const TermId id : by_op_[Op::needs])
      conditions_.push_back(terms_.make(Op::scattered, terms_[id].first));
    if (has(Op::each)) {
      const Term body = terms_[operand(has(Op::allow) ? Op::allow : Op::item)];
      const TermId kinds = body.op == Op::repeat ? body.first : operand(Op::allow);
      if (op_of(kinds) != Op::mix) return false;
      for (const TermId kind : terms_.operands(Op::mix, kinds))
        conditions_.push_back(terms_.make(Op::contains, kind));
    }
    return true;
  }

  Regex base() {
    if (has(Op::item)) return spelled();
    if (has(Op::topic))
      return can_guess() && form_series(examples_) && is_wide_topic() ? guessed() : named();
    if (has(Op::rest)) return plainly_changed(around_rest());
    if (has(Op::separator) && has(Op::parts) && alphabet_.empty()) {
      const TermId part = read_term("named(\"part\", `.+`)", terms_);
      by_op_[Op::item] = {terms_.make(Op::item, terms_.make(Op::repeat, part, operand(Op::parts)))};
      by_op_[Op::parts].clear();
      return spelled();
    }
    if (has(Op::range) || (has(Op::wish) && has(Op::part))) {
      if (!chars::digit().includes(alphabet_) || has(Op::parts)) return nothing();
      const TermId number = terms_.make(Op::format, terms_.text("any-number"));
      return denoter_.regex_of(with(number, changes_));
    }
    if (is_closed_ || alphabet_.includes(chars::digit()) || alphabet_.intersects(chars::letter()))
      return lettered();
    return can_guess() ? guessed() : unspelled();
  }

  [[nodiscard]] bool can_guess() const {
    return !examples_.empty() && query_.guess && query_.samples.empty();
  }

  // As a host name is, which may start with any word.
  bool is_wide_topic() { return first_characters(regex_of(Op::topic)).includes(chars::lower()); }

  bool mentions(TermId id, Op op) {
    const Term term = terms_[id];
    return id != Terms::none &&
           (term.op == op || mentions(term.first, op) || mentions(term.second, op));
  }

  TermId with(TermId thing, const Ids& changes) {
    for (const TermId change : changes) thing = terms_.make(Op::vary, thing, change);
    return thing;
  }

  // A wish goes to the first format that the thing holds.
  TermId with_wishes(TermId id, Ids& wishes) {
    if (id == Terms::none || wishes.empty()) return id;
    if (Varied(id, terms_).format != nullptr) return with(id, std::exchange(wishes, {}));
    const Term term = terms_[id];
    if (term.first == Terms::none) return id;
    const TermId first = with_wishes(term.first, wishes);
    return terms_.make(term.op, first, with_wishes(term.second, wishes));
  }

  Regex plainly_changed(const Regex& regex) {
    return has(Op::wish) || has(Op::swap) ? nothing() : with_changes(regex, changes_, denoter_);
  }

  Regex spelled() {
    Ids wishes, others;
    for (const TermId id : changes_) {
      const Op op = op_of(id);
      const bool is_for_number = op == Op::range || (op == Op::part && has(Op::usually));
      (op == Op::wish || op == Op::usually || is_for_number ? wishes : others).push_back(id);
    }
    TermId item = operand(Op::item);
    const bool is_mask = op_of(item) == Op::mask;
    if (Varied(item, terms_).format != nullptr && !has(Op::topic)) return nothing();
    if (!is_mask) item = with_wishes(item, wishes);
    if (!is_mask && ((has(Op::swap) && !has(Op::topic)) || !wishes.empty())) return nothing();
    if (has(Op::parts) && op_of(item) == Op::joined && is_plural(terms_[item].first, terms_)) {
      const TermId parts = terms_.make(Op::repeat, terms_[item].first, operand(Op::parts));
      item = terms_.make(Op::joined, parts, terms_[item].second);
      by_op_[Op::parts].clear();
    }
    const bool has_blanks =
        is_mask && to_lower(denoter_.text_of(terms_[item].first)).find("xx") != std::string::npos;
    if (has_blanks && by_op_[Op::allow].size() == 1) {
      others.push_back(
          terms_.make(Op::part, terms_.text("x"), terms_.make(Op::one, operand(Op::allow))));
      alphabet_ = {};
    } else if (is_mask && has(Op::topic) && !has(Op::part) &&
               digits_of(regex_of(Op::topic)) != chars::digit()) {
      if (has_blanks) others.push_back(read_term("part(\"x\", `[0-9A-Fa-f]`)", terms_));
    }
    others.insert(others.end(), wishes.begin(), wishes.end());
    // In "a card number, 16 digits, optional spaces", the format says where the spaces go.
    if (has(Op::separator) && has(Op::topic) && is_count_of_digits(item) &&
        !alphanumeric().includes(characters_used(regex_of(Op::topic)))) {
      conditions_.push_back(terms_.make(Op::tally, item));
      return named();
    }
    item = divided(item, others);
    const bool has_format = has(Op::topic) && !is_mask;
    Regex regex = denoter_.regex_of(has_format ? item : with(item, others));
    // A bare word describes nothing, and what follows a name is rather an example.
    if (regex.kind() == Kind::literal &&
        (op_of(item) == Op::guessed || has(Op::label) || has(Op::topic) || !conditions_.empty()))
      return nothing();
    if (runs_together(unmarked(regex))) reading_.cost += strain;
    // "At least 2 digits" beside a length, or "a digit" of a password, is something that it holds.
    const Bounds length = length_bounds(regex);
    if ((op_of(item) == Op::repeat && has(Op::length)) || (is_password_ && length.max == 1))
      reading_.cost += strain;
    // A name before a mark was the first of several things.
    if ((has(Op::label) || has(Op::topic)) && !is_boolean(regex) &&
        CharSet::of(U" \t,;|=").includes(first_characters(regex)))
      return nothing();
    if (has_format) {
      const Regex format = regex_of(Op::topic);
      // Mere text is one of the format's values, or says something else about it.
      if (!regex.holds(Kind::set) &&
          !can_match(Regex::both({in_case(regex, Case::either), format})))
        return nothing();
      regex = spelled_out(format, regex);
      const bool is_far_wider =
          length.max == Regex::unbounded && length_bounds(format).max != Regex::unbounded;
      if (is_far_wider || !can_match(Regex::both({in_case(regex, Case::either), format})))
        reading_.cost += strain / 2;
      // Whatever else was said of the format still holds.
      if (mentions(operand(Op::topic), Op::range) || mentions(operand(Op::topic), Op::wish)) {
        reading_.cost += strain;
        regex = all_of({regex, format});
      }
      if (!first_characters(in_case(regex, Case::either)).intersects(first_characters(format)))
        return nothing();
      regex = unmarked(with_changes(regex, others, denoter_));
      // "A Visa number, 16 digits" still starts with 4.
      const Regex lead = factors_of(format).front();
      const Regex led = all_of({regex, Regex::concat({lead, anything()})});
      if (lead.kind() == Kind::literal && is_count_of_digits(item) && can_match(led)) regex = led;
    }
    if (alphabet_.empty()) return regex;
    // With an alphabet, a noun only says what the text is.
    if (op_of(denoter_.singular(item)) == Op::named) return nothing();
    // "3 to 20 letters, may include hyphens"
    if (const auto members = regex.kind() == Kind::repeat ? as_class(regex.body()) : std::nullopt;
        members && !is_closed_ && members->intersects(chars::letter()))
      return Regex::repeat(Regex::set(*members | alphabet_), regex.min(), regex.max());
    if (!characters_used(in_case(regex, Case::either)).includes(alphabet_)) return nothing();
    if (!is_closed_) return regex;
    return restricted(regex,
                      alphabet_ | (regex.holds(Kind::literal) ? ~alphanumeric() : CharSet()));
  }

  bool is_count_of_digits(TermId item) {
    return op_of(item) == Op::repeat &&
           denoter_.unit_of(terms_[item].first) == Regex::set(chars::digit());
  }

  // A separator takes the place of one that the thing has, or else goes between its parts.
  TermId divided(TermId thing, Ids& changes) {
    if (!has(Op::separator)) return thing;
    const TermId separator = operand(Op::separator);
    const TermId joined = terms_.make(Op::joined, thing, separator);
    if (op_of(thing) == Op::joined) {
      // In a list with commas, optional spaces come after them.
      const TermId own = terms_[thing].second;
      const bool pads = denoter_.regex_of(separator) == Regex::optional(Regex::literal(U" ")) &&
                        !characters_used(single(own)).contains(' ');
      return terms_.make(Op::joined, terms_[thing].first,
                         pads ? terms_.make(Op::cat, own, separator) : separator);
    }
    if (op_of(thing) == Op::repeat || is_plural(thing, terms_)) return joined;
    const CharSet used = characters_used(Denoter(terms_).regex_of(thing));
    const CharSet own = characters_used(denoter_.regex_of(separator));
    if (op_of(thing) == Op::cat && alphanumeric().includes(used)) return joined;
    const TermId bare = op_of(separator) == Op::optional ? terms_[separator].first : separator;
    const TermId marks = used.includes(own) ? bare : terms_.pattern("[ ./:_-]");
    changes.push_back(terms_.make(Op::swap, terms_.make(Op::one, marks), separator));
    return thing;
  }

  Regex named() {
    reading_.probability = has_strange_name() ? trust_in_guess : trust_in_format;
    TermId topic = operand(Op::topic);
    if (!has(Op::separator)) topic = denoter_.singular(topic);
    if (can_guess() && op_of(topic) == Op::format) {
      const formats::Format* shown = kin_that_fits(*Varied(topic, terms_).format, examples_);
      topic = terms_.make(Op::format, terms_.text(shown->id()));
    }
    Ids changes = changes_;
    topic = divided(topic, changes);
    if (op_of(topic) == Op::joined) topic = with_wishes(topic, changes);
    topic = with(topic, changes);
    Regex format = unmarked(denoter_.regex_of(topic));
    if (conditions_.empty() && alphabet_.empty())
      reading_.format =
          sole_format(terms_.make(Op::then, Terms::none, terms_.make(Op::topic, topic)), terms_);
    // After a number or a format with a shape, bare numbers are values and no length.
    if (has_bare_length() &&
        !characters_used(in_case(format, Case::lower)).includes(chars::lower()))
      return nothing();
    if (alphabet_.empty())
      return has(Op::length) && is_run(format) ? of_any_length(format) : format;
    const CharSet used = characters_used(format), marks = used - alphanumeric();
    is_closed_ = is_closed_ || (is_run(format) && alphabet_.intersects(chars::letter()));
    const bool is_only_case =
        (has(Op::upper) || has(Op::lower)) && chars::letter().includes(alphabet_);
    if (!is_closed_ && (is_only_case || used.includes(alphabet_))) return format;
    if (!is_closed_ && !alphabet_.intersects(alphanumeric())) {
      if (!is_run(format)) return nothing();
      alphabet_ = alphabet_ | used;
    }
    // "A host name, letters only" keeps its dots. A format that is only a run gives way.
    // So does one whose marks are listed, with a rule for its start.
    const bool is_restated = alphabet_.includes(marks) && (has(Op::starts) || has(Op::negation));
    const Bounds length = length_bounds(format);
    const bool is_more_than_run = factors_of(format).size() > 1 || length.min == length.max;
    const bool has_shape =
        !is_restated &&
        (!is_run(format) ||
         (is_more_than_run && characters_used(in_case(format, Case::either)).includes(alphabet_)));
    if (!has_shape || !(used | alphanumeric()).includes(alphabet_)) {
      reading_.probability = trust_in_words;
      return has_shape && marks.intersects(~alphabet_) ? nothing() : lettered();
    }
    const bool has_one_case = used.contains('a') != used.contains('A');
    const Regex cased = has_one_case && !used.includes(alphabet_ & chars::letter()) &&
                                !alphabet_.includes(chars::letter())
                            ? in_case(format, Case::either)
                            : format;
    const Regex narrow =
        restricted(has(Op::length) && is_run(cased) ? of_any_length(cased) : cased, alphabet_);
    return (alphabet_ | marks).includes(characters_used(narrow)) ? narrow : nothing();
  }

  // What must occur is allowed, whether or not it was listed.
  Regex lettered() {
    CharSet members = alphabet_;
    for (const TermId id : conditions_) {
      const Term condition = terms_[id];
      if (condition.op < Op::contains || condition.op > Op::tally) continue;
      const Term sought = terms_[condition.first];
      const Regex unit = denoter_.unit_of(sought.op == Op::repeat ? sought.first : condition.first);
      const CharSet needed = as_class(unit).value_or(CharSet());
      if (!members.intersects(needed)) members = members | needed;
    }
    // A prefix does not count toward the length.
    if (const auto count = denoter_.count_of(operand(Op::length)); count && has(Op::affix)) {
      std::erase(conditions_, by_op_[Op::length][0]);
      return plainly_changed(
          Regex::repeat(Regex::set(members), std::max(count->min, 1U), count->max));
    }
    if (!has(Op::separator)) return plainly_changed(run_of(members));
    const Regex separator = single(operand(Op::separator));
    return plainly_changed(separated(run_of(members - characters_used(separator)),
                                     is_optional(separator) ? separator.body() : separator,
                                     {1, Regex::unbounded}));
  }

  Regex around_rest() {
    const Regex rest = Regex::repeat(single(operand(Op::rest)), 0, Regex::unbounded);
    return Regex::concat({has(Op::starts) ? single(operand(Op::starts)) : any_character(), rest,
                          has(Op::ends) ? single(operand(Op::ends)) : Regex()});
  }

  Regex guessed() {
    if (has(Op::wish)) return nothing();
    reading_.probability = trust_in_guess;
    Ids changes = changes_;
    if (has(Op::separator)) divided(terms_.text(encode_utf8(examples_[0])), changes);
    return with_changes(shape_of(examples_, query_, !has(Op::length)), changes, denoter_);
  }

  // Only conditions are given. A name says that there is more to the text than its ends.
  Regex unspelled() {
    const bool has_case = has(Op::upper) || has(Op::lower);
    const bool is_shaped = has(Op::length) || has(Op::starts) || has(Op::ends);
    if (has(Op::separator) || has(Op::affix) || has(Op::omit) || has(Op::part) ||
        has(Op::usually) ||
        (has_strange_name() && (!is_shaped || (has_bare_length() && conditions_.size() == 1))) ||
        (conditions_.empty() && !has_case))
      return nothing();
    if (has_strange_name()) reading_.probability = trust_in_guess;
    if (has_case && !has(Op::negation) && !has(Op::starts) && !has(Op::ends)) {
      alphabet_ = alphabet_ | chars::letter();
      return lettered();
    }
    // "A number that starts with 8" is not any text that does.
    if (has_strange_name() && has(Op::starts) && !has(Op::ends) &&
        chars::digit().includes(characters_used(single(operand(Op::starts)))))
      return nothing();
    const Regex middle = Regex::repeat(any_character(), has(Op::label) && !has(Op::length) ? 1 : 0,
                                       Regex::unbounded);
    const bool same_ends = has(Op::starts) && operand(Op::starts) == operand(Op::ends);
    if (same_ends && as_class(single(operand(Op::starts)))) return plainly_changed(anything());
    std::vector<Regex> parts;
    for (const Op edge : {Op::starts, Op::ends}) {
      parts.push_back(has(edge) ? single(operand(edge)) : Regex());
      if (has(edge)) std::erase(conditions_, by_op_[edge][0]);
    }
    return plainly_changed(Regex::concat({parts[0], middle, parts[1]}));
  }

  // An end that the base cannot have is an addition to it: "6 digits, starts with #".
  Regex narrowed(Regex regex) {
    std::vector<Regex> all;
    for (const TermId id : conditions_) {
      const Regex condition = unmarked(denoter_.regex_of(id));
      const Op op = op_of(id);
      // In "a date without the year", a condition that changes nothing was not what was meant.
      if (has(Op::topic) && op != Op::starts && op != Op::ends &&
          (mentions(id, Op::guessed) || mentions(id, Op::format) ||
           (op == Op::contains && mentions(id, Op::count))) &&
          !narrows(condition, regex))
        return nothing();
      const bool is_end = (op == Op::starts || op == Op::ends) && regex.kind() != Kind::nothing;
      if (!is_end || can_match(Regex::both({regex, condition}))) {
        all.push_back(condition);
        continue;
      }
      const Regex end = unmarked(single(terms_[id].first));
      // A hashtag that starts with a letter still has its hash, and a format takes no long
      // addition.
      const Regex mark = factors_of(regex).front();
      if (op == Op::starts && mark.kind() == Kind::literal && end.kind() == Kind::set) {
        all.push_back(Regex::concat({mark, condition}));
        continue;
      }
      if (has(Op::topic) && !has(Op::item) && alphabet_.empty() &&
          (end.text().size() > 2 || has_strange_name()))
        return nothing();
      const CharSet others = characters_used(end) & alphanumeric();
      if (end.kind() != Kind::literal &&
          (!as_class(end) || !characters_used(in_case(regex, Case::either)).includes(others)))
        return nothing();
      regex = op == Op::starts ? Regex::concat({end, regex}) : Regex::concat({regex, end});
    }
    for (const TermId id : by_op_[Op::parts]) {
      const auto count = denoter_.count_of(terms_[id].first);
      CharSet marks = characters_used(regex) - alphanumeric();
      if (marks.contains(' ') && !marks.contains('~')) marks = CharSet::of(' ');
      if (!count || marks.empty() || marks.contains('~')) return nothing();
      all.push_back(separated(run_of(chars::dot() - marks), Regex::set(marks), *count));
    }
    if (has(Op::rest) && (has(Op::item) || has(Op::topic))) all.push_back(around_rest());
    if (regex != anything() || all.empty()) all.insert(all.begin(), regex);
    return all_of(std::move(all));
  }

  Denoter& denoter_;
  Terms& terms_;
  const Query& query_;
  std::map<Op, Ids> by_op_;
  Ids changes_, conditions_;
  std::vector<std::u32string> examples_;
  CharSet alphabet_;
  /// Whether nothing but the alphabet is allowed.
  bool is_closed_ = false;
  bool is_password_ = false;
  NoteReading reading_;
};

}  // namespace

std::optional<NoteReading> reading_of(TermId facts, Denoter& denoter, const Query& query) {
  return Facts(facts, denoter, query).read();
}

}  // namespace inferex::english
