#include "engine/english/meaning/formats.h"

#include <algorithm>

#include "engine/english/meaning/regexes.h"
#include "engine/english/words/spelled.h"
#include "engine/regex/numbers.h"
#include "engine/regex/offsets.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

using Kind = Regex::Kind;

std::optional<Regex> part_of(const Regex& marked, std::string_view name) {
  if (marked.kind() == Kind::capture && marked.name() == name) return marked.body();
  for (const Regex& child : marked.children()) {
    if (auto found = part_of(child, name)) return found;
  }
  return std::nullopt;
}

// Replaces the literal characters of `from`, and the classes that hold nothing but punctuation.
Regex swapped(const Regex& regex, const CharSet& from, const Regex& to) {
  if (regex.kind() == Kind::literal) {
    std::vector<Regex> parts;
    for (const char32_t c : regex.text())
      parts.push_back(from.contains(c) ? to : Regex::literal({&c, 1}));
    return Regex::concat(std::move(parts));
  }
  const auto members = as_class(is_optional(regex) ? regex.body() : regex);
  if (members && members->intersects(from)) {
    return members->intersects(alphanumeric()) ? Regex::nothing() : to;
  }
  return map_children(regex, [&](const Regex& child) { return swapped(child, from, to); });
}

Regex with_class(const Regex& regex, const CharSet& members) {
  if (regex.kind() == Kind::set) return Regex::set(members);
  return map_children(regex, [&](const Regex& child) { return with_class(child, members); });
}

// In a format of hex digits, "a digit" and the X of a mask are any of those.
CharSet digits_of(const Regex& format) {
  const CharSet used = characters_used(in_case(format, Case::either));
  const CharSet hex = chars::digit() | CharSet::of(U"abcdefABCDEF");
  return used.includes(hex) && !used.contains('z') ? hex : chars::digit();
}

// The row of the catalogue for a field of a date or a time.
std::string_view row_for(std::string_view field, bool in_time) {
  if (field == "yyyy") return "full-year";
  if (field == "dd" || field == "d") return field == "d" ? "loose-day" : "padded-day";
  if (field == "hh" || field == "h") return field == "h" ? "hour" : "padded-hour";
  if (field == "ss" || (in_time && field == "mm")) return "minute";
  if (in_time) return {};
  if (field == "mm" || field == "m") return field == "m" ? "month" : "padded-month";
  if (field == "mmm" || field == "mon") return "mon";
  return field == "mmmm" || field == "month" ? "month-name" : "";
}

}  // namespace

Varied::Varied(TermId term, const Terms& terms) : base(term) {
  for (; terms[base].op == Op::vary; base = terms[base].first) {
    const std::vector<TermId> more = terms.operands(Op::pair, terms[base].second);
    changes.insert(changes.begin(), more.begin(), more.end());
  }
  if (terms[base].op == Op::format) format = formats::find(terms.string_of(terms[base].first));
}

const formats::Format* sole_format(TermId discourse, const Terms& terms) {
  const Term statement = terms[terms[discourse].second];
  if (terms[discourse].first != Terms::none ||
      (statement.op != Op::item && statement.op != Op::topic))
    return nullptr;
  const Varied thing(statement.first, terms);
  const bool only_chooses = std::ranges::all_of(thing.changes, [&](TermId id) {
    return terms[id].op >= Op::wish && terms[id].op <= Op::checked;
  });
  return only_chooses && thing.format != nullptr && !thing.format->id().starts_with("any-")
             ? thing.format
             : nullptr;
}

formats::Wishes wishes_of(std::span<const TermId> changes, const Terms& terms) {
  formats::Wishes wishes{.modifiers = {"unpadded"}};
  for (const Op op : {Op::usually, Op::wish}) {
    for (const TermId change : changes) {
      if (terms[change].op == op) wishes.modifiers.push_back(terms.string_of(terms[change].first));
      if (terms[change].op == Op::checked) wishes.checks = formats::Checks::all;
    }
  }
  return wishes;
}

Regex with_part(const Regex& marked, std::string_view name, const Regex& part) {
  if (marked.kind() == Kind::capture && marked.name() == name)
    return Regex::capture(std::string(name), part);
  return map_children(marked, [&](const Regex& child) { return with_part(child, name, part); });
}

Regex unmarked(const Regex& marked) {
  if (!marked.holds(Kind::capture)) return marked;
  const bool is_mark = marked.kind() == Kind::capture && !marked.name().empty();
  return is_mark ? unmarked(marked.body()) : map_children(marked, unmarked);
}

Regex spelled_out(const Regex& format, Regex body) {
  // A value of the format is only an example of it.
  if (body.kind() == Kind::literal && matches_whole(format, body.text())) return format;
  if (is_boolean(body)) return body;
  // Punctuation, or an optional part, is a remark on a format and not the whole of it.
  if (may_be_empty(body) || !characters_used(body).intersects(alphanumeric()))
    return Regex::nothing();
  if (characters_used(body) == chars::digit()) body = with_class(body, digits_of(format));
  // "Hex colour, 6 digits" keeps its hash.
  const auto factors = factors_of(format);
  const bool keeps_prefix = factors.size() == 2 && factors[0].kind() == Kind::literal &&
                            factors_of(body).size() == 1 && !body.holds(Kind::literal);
  return keeps_prefix ? Regex::concat({factors[0], body}) : body;
}

Regex changed(const Regex& marked, TermId change, Denoter& denoter) {
  const Term term = denoter.terms()[change];
  const auto regex_of = [&](TermId id) {
    return id == Terms::none ? Regex() : denoter.regex_of(id);
  };
  switch (term.op) {
    case Op::wish:
    case Op::usually:
    case Op::checked:
      return marked;
    case Op::part: {
      const std::string name = to_lower(denoter.text_of(term.first));
      return part_of(marked, name) ? with_part(marked, name, regex_of(term.second))
                                   : Regex::nothing();
    }
    case Op::swap: {
      const CharSet from = characters_used(regex_of(term.first));
      if (!as_class(regex_of(term.first)) || !characters_used(marked).intersects(from))
        return Regex::nothing();
      return swapped(marked, from, regex_of(term.second));
    }
    case Op::affix: {
      // What the format can already start with is not added twice.
      const Regex prefix = regex_of(term.first);
      if (prefix.kind() == Kind::literal && factors_of(marked)[0].text().starts_with(prefix.text()))
        return marked;
      const bool has_it =
          (first_characters(prefix) - alphanumeric()).intersects(first_characters(marked));
      return has_it ? Regex::nothing() : Regex::concat({prefix, marked, regex_of(term.second)});
    }
    case Op::upper:
    case Op::lower:
    case Op::caseless:
      return in_case(marked,
                     static_cast<Case>(static_cast<int>(term.op) - static_cast<int>(Op::upper)));
    case Op::range: {
      const auto fraction = part_of(marked, "fraction");
      if (!fraction) return Regex::nothing();
      const std::string_view low = denoter.text_of(term.first);
      const Regex size = decimals_between(low, denoter.text_of(term.second), unmarked(*fraction));
      return with_part(low.starts_with('-') ? with_part(marked, "sign", {}) : marked, "size",
                       Regex::concat({Regex::capture("zeros", {}), size}));
    }
    case Op::mask:
      return with_part(masked(denoter.text_of(term.first), {}), "x", Regex::set(digits_of(marked)));
    case Op::item:
      return spelled_out(unmarked(marked), regex_of(term.first));
    default:
      return all_of({marked, denoter.regex_of(change)});
  }
}

Regex masked(std::string_view mask, const formats::Wishes& wishes) {
  formats::Wishes lenient = wishes;
  lenient.modifiers.emplace_back("unpadded");
  std::vector<Regex> parts;
  bool in_time = to_lower(mask).starts_with("mm:");
  for (const auto& [text, stands_in] : mask_pieces(mask)) {
    const std::string field = to_lower(text);
    in_time = in_time || (stands_in && field[0] == 'h');
    const auto length = static_cast<std::uint32_t>(text.size());
    if (!stands_in) {
      parts.push_back(Regex::literal(decode_utf8(text)));
    } else if (const formats::Format* row = formats::find(row_for(field, in_time))) {
      parts.push_back(formats::spellings(*row, {}, {}, 1, &lenient).at(0).regex);
    } else if (field == "*") {
      parts.push_back(anything());
    } else {
      const bool is_letter = field[0] == 'a' || field[0] == 'l';
      const CharSet& members = !is_letter          ? chars::digit()
                               : is_upper(text[0]) ? chars::upper()
                                                   : chars::lower();
      const bool is_number = field == "x" || field == "y" || field == "z";
      parts.push_back(Regex::repeat(Regex::capture(field.substr(0, 1), Regex::set(members)), length,
                                    is_number ? Regex::unbounded : length));
    }
  }
  return Regex::concat(std::move(parts));
}

Regex varied(TermId term, Denoter& denoter) {
  const Terms& terms = denoter.terms();
  Varied thing(term, terms);
  const formats::Wishes wishes = wishes_of(thing.changes, terms);
  formats::Spelling spelling;
  if (thing.format != nullptr) {
    spelling = formats::spellings(*thing.format, {}, {}, 1, &wishes).at(0);
  } else {
    const Term base = terms[thing.base];
    spelling.regex = base.op == Op::mask     ? masked(denoter.text_of(base.first), wishes)
                     : base.op == Op::format ? Regex::nothing()
                                             : denoter.regex_of(thing.base);
  }
  const auto firm =
      std::ranges::count(thing.changes, Op::wish, [&](TermId id) { return terms[id].op; });
  for (std::size_t i = wishes.modifiers.size() - firm; i < wishes.modifiers.size(); ++i) {
    if (i >= spelling.granted.size() || !spelling.granted[i]) return Regex::nothing();
  }
  // In "with seconds (HH:MM:SS)" the mask already shows the addition.
  const auto mask =
      std::ranges::find(thing.changes, Op::mask, [&](TermId id) { return terms[id].op; });
  if (mask != thing.changes.end()) {
    thing.changes.erase(std::remove_if(thing.changes.begin(), mask,
                                       [&](TermId id) { return terms[id].op == Op::affix; }),
                        mask);
  }
  // A mask comes before the changes to its fields, and a range after those to its fraction.
  std::ranges::stable_sort(thing.changes, {}, [&](TermId id) {
    return (terms[id].op == Op::range ? 1 : 0) - (terms[id].op == Op::mask ? 1 : 0);
  });
  for (const TermId change : thing.changes)
    spelling.regex = changed(spelling.regex, change, denoter);
  return unmarked(spelling.regex);
}

}  // namespace inferex::english
