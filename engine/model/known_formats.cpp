#include "engine/model/known_formats.h"

#include <mutex>
#include <optional>

#include "engine/model/structure.h"
#include "engine/regex/parse.h"
#include "engine/regex/properties.h"

namespace inferex::full {
namespace {

constexpr Position no_match = std::numeric_limits<Position>::max();

struct Compiled {
  Regex printed;
  Regex evidence;
  Regex follows;
  Atoms reach = atom::none;
};

std::size_t index_of(const KnownFormat& format) {
  return static_cast<std::size_t>(&format - known_formats().data());
}

Atoms reach_of(const Regex& regex) {
  Atoms reach = atom::none;
  const CharSet used = characters_used(regex);
  for (const CharSet::Range& range : used.ranges()) {
    if (range.last > 127) return atom::all & ~atom::space;
    for (char32_t c = range.first; c <= range.last; ++c) reach |= atom_of(c);
  }
  return reach;
}

/// Each format is parsed when first needed.
const Compiled& compiled(const KnownFormat& format) {
  static std::array<std::once_flag, FormatIndex::count> once;
  static std::array<const Compiled*, FormatIndex::count> cache;
  const std::size_t index = index_of(format);
  std::call_once(once[index], [&] {
    const Regex printed = parse_regex(format.pattern);
    cache[index] = new Compiled{
        printed, format.evidence.empty() ? printed : parse_regex(format.evidence),
        format.follows.empty() ? Regex() : parse_regex(format.follows), reach_of(printed)};
  });
  return *cache[index];
}

/// Where the match ends when every part takes all it can and gives nothing back.
Position greedy_end(const Regex& regex, std::u32string_view text, Position at) {
  switch (regex.kind()) {
    case Regex::Kind::literal:
      return text.substr(at).starts_with(regex.text())
                 ? at + static_cast<Position>(regex.text().size())
                 : no_match;
    case Regex::Kind::set:
      return at < text.size() && regex.members().contains(text[at]) ? at + 1 : no_match;
    case Regex::Kind::concat:
      for (const Regex& part : regex.children()) {
        at = greedy_end(part, text, at);
        if (at == no_match) break;
      }
      return at;
    case Regex::Kind::either: {
      Position longest = no_match;
      for (const Regex& alternative : regex.children()) {
        const Position end = greedy_end(alternative, text, at);
        if (end != no_match && (longest == no_match || end > longest)) longest = end;
      }
      return longest;
    }
    case Regex::Kind::repeat: {
      const Regex& body = regex.body();
      const std::uint32_t most = regex.max();
      std::uint32_t turns = 0;
      for (Position end = at; turns < most && (end = greedy_end(body, text, at)) != no_match;
           ++turns) {
        at = end;
      }
      return turns >= regex.min() ? at : no_match;
    }
    default:
      return at;
  }
}

/// How much of the value the format takes without splitting a token; 0 if it does not fit.
Position length_taken(const KnownFormat& format, const Value& value) {
  if (!any_of(value.at(0), format.starts)) return 0;
  const Position end = greedy_end(compiled(format).evidence, value.text(), 0);
  if (end == no_match || end == 0) return 0;
  if (format.trust == KnownFormat::prefix) {
    return any_of(value.at(end), atom::digit | atom::lower_hex | atom::upper_hex) ? end : 0;
  }
  const Atoms last = value.atoms[end - 1];
  return any_of(last, atom::alnum) && any_of(value.atoms[end], kind_of(last)) ? 0 : end;
}

bool follows_its_lead(const KnownFormat& format, const Value& value) {
  constexpr Position longest_lead = 24;
  Position lead = 0;
  while (lead <= longest_lead && *(value.atoms - lead - 1) != atom::none) ++lead;
  return lead > 0 && lead <= longest_lead &&
         greedy_end(compiled(format).follows, {value.chars - lead, lead}, 0) == lead;
}

// The format's own punctuation may join a value to more of the same, as 1.2 is joined in 1.2.3.
bool runs_on(const Value& value, Atoms reach) {
  return any_of(value.after(), reach & atom::punctuation) &&
         any_of(value.atoms[value.size + 1], reach & atom::alnum);
}

bool is_run_into(const Value& value, Atoms reach) {
  const Atoms* const joint =
      any_of(value.before(), reach & atom::punctuation) ? value.atoms - 1 : value.atoms;
  return any_of(joint[-1], reach & atom::alnum);
}

struct Fit {
  /// The values show all of the format's punctuation.
  bool witnessed;
  bool starts_alone;
  bool ends_alone;
};

bool is_plausible(const KnownFormat& format, const Offers& offers, Fit fit) {
  const Column& column = offers.column;
  if (format.name == "number") {
    // Nobody allows for a sign or a fraction that no sample shows, or sees one in `1.2021-06-01`.
    const bool runs_into_more =
        column.boundary == Boundary::joint && any_of(column.atoms, atom::of("."));
    return fit.witnessed && !runs_into_more;
  }
  const bool is_broad = format.trust == KnownFormat::broad;
  if (is_broad && !fit.starts_alone) return false;
  // A constant word fits the formats of names and units, yet is no sign of them.
  const bool fits_any_word =
      is_broad || format.name == "name" || format.name == "word" || format.name == "unit";
  const bool is_constant_word = column.constant() && !any_of(column.atoms, atom::digit) &&
                                offers.frontier.workspace.examples().size() > 1;
  return !fits_any_word || !is_constant_word;
}

}  // namespace

const Regex& printed_regex(const KnownFormat& format) { return compiled(format).printed; }

std::vector<FoundFormat> find_known_formats(const Frontier& frontier) {
  std::vector<FoundFormat> found;
  Atoms in_every_field = atom::all;
  for (const Value& rest : frontier.rest) {
    if (rest.size == 0) return found;
    if (any_of(rest.atoms[0], atom::alnum) && any_of(rest.before(), kind_of(rest.atoms[0]))) {
      return found;
    }
    constexpr Position longest_look = 48;
    const Value near = rest.first(std::min(rest.size, longest_look));
    const Atoms seen = near.field().all_atoms();
    in_every_field &= seen | (any_of(seen, atom::lower) ? atom::lower : atom::none) |
                      (any_of(seen, atom::upper) ? atom::upper : atom::none);
  }
  std::vector<Value> taken;
  for (const KnownFormat& format : known_formats()) {
    if (!within(frontier.first_atoms, format.starts) || !within(format.needs, in_every_field) ||
        (!format.follows.empty() && !follows_its_lead(format, frontier.rest[0]))) {
      continue;
    }
    taken.resize(frontier.rest.size());
    std::size_t fitted = 0;
    for (const Value& rest : frontier.rest) {
      taken[fitted] = rest.first(length_taken(format, rest));
      if (taken[fitted].size == 0) break;
      ++fitted;
    }
    if (fitted == taken.size() && !any_of(compiled(format).reach, frontier.forbidden)) {
      found.push_back({&format, std::move(taken)});
      taken.clear();
    }
  }
  return found;
}

bool is_certain(const KnownFormat& format, Values taken) {
  const auto ends_there = [&](const Value& value) {
    return !runs_on(value, compiled(format).reach);
  };
  return format.trust >= KnownFormat::certain &&
         (format.name == "date" || all_of(taken, ends_there));
}

void offer_known_format(const Offers& offers, const KnownFormat& format) {
  const Column& column = offers.column;
  const Atoms reach = compiled(format).reach;
  const Fit fit{.witnessed = within(reach & (atom::punctuation | atom::space), column.atoms),
                .starts_alone = all_of(
                    column.values, [&](const Value& value) { return !is_run_into(value, reach); }),
                .ends_alone = all_of(column.values,
                                     [&](const Value& value) { return !runs_on(value, reach); })};
  if (!is_plausible(format, offers, fit)) return;
  const std::size_t index = index_of(format);
  Price price = offers.base_price();
  offers.add_open_chars(price);
  price.add({Table::known})
      .add({Table::known_format, index})
      .add({Table::known_by_shapes, index, column.uniform()})
      .add({Table::known_chars}, offers.weighed(column.other_count));
  if (offers.frontier.first_atoms == atom::of("-")) price.add({Table::known_always_signed});
  if (column.constant()) price.add({Table::known_constant, index});
  if (!fit.witnessed) price.add({Table::known_unwitnessed, index});
  if (!fit.starts_alone || !fit.ends_alone) price.add({Table::known_embedded, index});
  if (format.trust == KnownFormat::broad) add_lost_structure(price, offers, Lump::known);
  offers.add(Known{&format}, reach, price);
}

bool starts_with_known_word(const Value& value) {
  return std::any_of(
      known_formats().begin(), known_formats().end(), [&](const KnownFormat& format) {
        const bool is_words =
            any_of(value.at(0), format.starts) &&
            within(format.starts | format.needs, atom::ascii_letter) &&
            (!format.evidence.empty() || format.pattern.find('[') == std::string_view::npos);
        return is_words && length_taken(format, value) > 0;
      });
}

}  // namespace inferex::full
