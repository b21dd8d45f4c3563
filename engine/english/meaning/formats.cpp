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

Regex with_class(const Regex& regex, const CharSet& members) {
  if (regex.kind() == Kind::set) return Regex::set(members);
  return map_children(regex, [&](const Regex& child) { return with_class(child, members); });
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

bool is_plural_format(TermId id, const Terms& terms) {
  return terms[id].op == Op::some && Varied(terms[id].first, terms).format != nullptr;
}

}  // namespace

Varied::Varied(TermId term, const Terms& terms) : base(term) {
  for (; terms[base].op == Op::vary || is_plural_format(base, terms); base = terms[base].first) {
    if (terms[base].op == Op::some) continue;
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

std::optional<Regex> part_of(const Regex& marked, std::string_view name) {
  if (marked.kind() == Kind::capture && marked.name() == name) return marked.body();
  for (const Regex& child : marked.children()) {
    if (auto found = part_of(child, name)) return found;
  }
  return std::nullopt;
}

CharSet digits_of(const Regex& format) {
  const CharSet used = characters_used(in_case(format, Case::either));
  const CharSet hex = chars::digit() | CharSet::of(U"abcdefABCDEF");
  return used.includes(hex) && !used.contains('z') ? hex : chars::digit();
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
  if ((characters_used(body) - CharSet::of('#')) == chars::digit())
    body = with_class(body, digits_of(format));
  // "Hex colour, 6 digits" keeps its hash.
  const auto factors = factors_of(format);
  const bool keeps_prefix = factors.size() == 2 && factors[0].kind() == Kind::literal &&
                            !first_characters(body).contains(factors[0].text()[0]) &&
                            factors_of(body).size() == 1 && !body.holds(Kind::literal);
  return keeps_prefix ? Regex::concat({factors[0], body}) : body;
}

Regex masked(std::string_view mask, const formats::Wishes& wishes, std::string_view legend) {
  formats::Wishes lenient = wishes;
  lenient.modifiers.emplace_back("unpadded");
  std::vector<Regex> parts;
  const bool is_address = is_digit(mask[0]) && std::ranges::count(mask, '.') == 3;
  bool in_time = to_lower(mask).starts_with("mm:");
  for (const auto& [text, stands_in] : mask_pieces(mask)) {
    const std::string field = to_lower(text);
    in_time = in_time || (stands_in && field[0] == 'h');
    const auto length = static_cast<std::uint32_t>(text.size());
    if (text.find_first_not_of(legend) == text.npos) {
      for (const char c : field) parts.push_back(Regex::capture({c}, any_character()));
    } else if (!stands_in && length > 1 && text.find_first_not_of('0') == text.npos && !in_time) {
      parts.push_back(Regex::repeat(Regex::set(chars::digit()), length, length));
    } else if (!stands_in) {
      parts.push_back(Regex::literal(decode_utf8(text)));
    } else if (const formats::Format* row = formats::find(row_for(field, in_time))) {
      parts.push_back(formats::spellings(*row, {}, {}, 1, &lenient).at(0).regex);
    } else if (is_address && (field == "*" || field[0] == 'x')) {
      parts.push_back(numbers_between("0", "255"));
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
  const Varied thing(term, terms);
  const formats::Wishes wishes = wishes_of(thing.changes, terms);
  std::vector<std::u32string> examples;
  std::string legend;
  for (const TermId change : thing.changes) {
    const std::string_view text = denoter.text_of(terms[change].first);
    if (terms[change].op == Op::example)
      examples.emplace_back(denoter.regex_of(terms[change].first).text());
    if (terms[change].op == Op::part && text.size() == 1) legend += text;
  }
  formats::Spelling spelling;
  if (thing.format != nullptr) {
    const std::vector<std::u32string_view> values(examples.begin(), examples.end());
    const auto shown = formats::spellings(*thing.format, values, {}, 1, &wishes);
    spelling =
        !shown.empty() ? shown[0] : formats::spellings(*thing.format, {}, {}, 1, &wishes).at(0);
  } else {
    const Term base = terms[thing.base];
    spelling.regex = base.op == Op::mask     ? masked(denoter.text_of(base.first), wishes, legend)
                     : base.op == Op::format ? Regex::nothing()
                                             : denoter.regex_of(thing.base);
  }
  const auto firm =
      std::ranges::count(thing.changes, Op::wish, [&](TermId id) { return terms[id].op; });
  for (std::size_t i = wishes.modifiers.size() - firm; i < wishes.modifiers.size(); ++i) {
    if (i >= spelling.granted.size() || !spelling.granted[i]) return Regex::nothing();
  }
  return unmarked(with_changes(spelling.regex, thing.changes, denoter));
}

}  // namespace inferex::english
