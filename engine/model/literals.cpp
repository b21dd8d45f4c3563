#include "engine/model/literals.h"

#include "engine/model/known_formats.h"

namespace inferex::full {
namespace {

constexpr Atoms opens_field = atom::blank | atom::of("=:,;|([{<\"'@");
constexpr Atoms opens_value = atom::of("=\"'");
constexpr Atoms closes_field = atom::blank | atom::of("=,;|()[]{}<>\"'");

bool may_be_padding(const Frontier& frontier, const Value& line, Position at) {
  const Position end = line.run_end(atom::blank, at);
  return end - at > 1 || end >= frontier.shared || frontier.workspace.has_padding();
}

bool field_may_begin(const Frontier& frontier, const Value& line, Position at) {
  const Atoms previous = line.atoms[at - 1];
  const Atoms current = line.atoms[at];
  if (frontier.workspace.scope() == Scope::deliberate) return line.chars[at - 1] != line.chars[at];
  if (kind_of(previous) == kind_of(current)) return false;
  if (!frontier.workspace.has_long_lines() || current == atom::digit) return true;
  if (any_of(current, atom::blank)) return may_be_padding(frontier, line, at);
  if (any_of(current, atom::letter)) {
    const Position word_end = line.token_end(at);
    if (word_end >= frontier.shared ||
        (previous != atom::digit && line.at(word_end) == atom::digit)) {
      return true;
    }
  }
  if (any_of(current, atom::of(".,/-_")) && at + 1 >= frontier.shared) return true;
  if (!any_of(previous, opens_field)) return false;
  const Value field = line.first(line.run_end(~closes_field, at)).from(at);
  if (field.size == 0) return false;
  return at + field.size >= frontier.shared || any_of(previous, opens_value) ||
         any_of(field.all_atoms(), atom::digit) || starts_with_known_word(line.from(at));
}

void add_token(Price& price, const Value& token, Token kind, Evidence evidence, bool partial) {
  price.add({Table::literal_chars, kind}, static_cast<float>(token.size));
  if (kind == Token::space || kind == Token::punctuation) return;
  price.add({Table::literal_token, kind, evidence, partial});
  price.add({Table::literal_by_width, kind, width_bucket(token.size)});
  if (kind == Token::number && token.text().find_first_not_of(U'0') == std::u32string_view::npos) {
    price.add({Table::literal_zeros, partial});
  }
  // Only these are ever in doubt: the plain words of a long line are constants.
  if (kind == Token::number || token.size <= 3 || any_of(token.before(), opens_value)) {
    price.add({Table::literal_by_before, kind, neighbour_of(token.before())});
    price.add({Table::literal_by_after, kind, neighbour_of(token.after())});
  }
}

}  // namespace

Token token_at(const Value& value, Position start) {
  const Value token = value.first(value.token_end(start)).from(start);
  const Atoms atoms = token.all_atoms();
  if (atoms == atom::digit) return Token::number;
  if (within(atoms, atom::lower)) return Token::lower;
  if (within(atoms, atom::upper)) return Token::upper;
  if (within(atoms, atom::ascii_letter)) return Token::word;
  if (within(atoms, atom::letter)) return Token::foreign;
  if (within(atoms, atom::blank)) return token.size == 1 ? Token::space : Token::padding;
  const bool is_sign = within(atoms, atom::of("+-")) && !any_of(token.before(), atom::alnum) &&
                       any_of(token.after(), atom::digit | atom::of("$."));
  return is_sign ? Token::sign : Token::punctuation;
}

Position literal_length(const Frontier& frontier) {
  for (Position at = 1; at < frontier.shared; ++at) {
    if (field_may_begin(frontier, frontier.rest[0], at)) return at;
  }
  return frontier.shared;
}

void offer_literal(const Offers& offers) {
  const Column& column = offers.column;
  const Value& value = column.first_present();
  Price price = offers.base_price(true);
  if (column.optional()) price.add({Table::optional_literal, token_at(value, 0), column.share()});
  for (Position start = 0, end = 0; start < value.size; start = end) {
    end = value.token_end(start);
    const Value token = value.first(end).from(start);
    const Token kind = token_at(value, start);
    const Atoms continues = kind_of(token.atoms[0]);
    const bool starts_before = any_of(token.before(), continues);
    const bool ends_after = end == value.size && any_of(column.next_atoms, continues);
    add_token(price, token, kind, column.evidence, starts_before || ends_after);
    // Many digits that open a number in every line are an accident of neighbouring values.
    if (ends_after && kind == Token::number && token.size > 2 &&
        !offers.frontier.workspace.is_fine()) {
      return;
    }
    if (starts_before || ends_after) {
      price.add({Table::literal_partial, kind, starts_before, ends_after});
    }
    if (column.optional()) {
      price.add({Table::optional_literal_chars, kind}, static_cast<float>(token.size));
    }
  }
  offers.add(Literal{value.text()}, column.atoms, price);
}

void offer_choice(const Offers& offers) {
  const Column& column = offers.column;
  constexpr std::uint32_t most_values = 8;
  constexpr Position longest_value = 32;
  const Frontier& frontier = offers.frontier;
  const bool is_whole = frontier.depth == 0 && offers.takes_all();
  // Values that never repeat make a closed list only if they are plain words.
  const bool are_words =
      within(column.atoms, atom::letter) ||
      (column.distinct < column.present && within(frontier.first_atoms, atom::letter));
  if (column.distinct > most_values || column.longest == 1 || column.longest > longest_value ||
      column.boundary > Boundary::case_change ||
      !(are_words || is_whole || frontier.workspace.is_fine())) {
    return;
  }
  Choice choice;
  choice.values.reserve(column.distinct);
  std::size_t chars = 0;
  for (const Value& value : column.values) {
    if (value.size == 0 || std::count(choice.values.begin(), choice.values.end(), value.text())) {
      continue;
    }
    choice.values.push_back(value.text());
    chars += value.size;
  }
  std::sort(choice.values.begin(), choice.values.end());
  const std::uint32_t repeats = column.present - column.distinct;
  Price price = offers.base_price();
  offers.add_open_chars(price);
  price.add({Table::choice_by_repeats, column.distinct - 2, repeats})
      .add({Table::choice_by_content, column.content, repeats})
      .add({Table::choice_by_before, column.before})
      .add({Table::choice_by_after, column.after})
      .add({Table::choice_chars, column.broad()}, static_cast<float>(chars) / 4);
  offers.add(std::move(choice), column.atoms, price);
}

}  // namespace inferex::full
