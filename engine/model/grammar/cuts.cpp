#include "engine/model/grammar/cuts.h"

namespace inferex::model {
namespace {

constexpr std::array run_classes{
    atom::digit,
    atom::lower,
    atom::upper,
    atom::letter,
    atom::scripts,
    atom::ascii_letter,
    atom::digit | atom::lower_hex,
    atom::digit | atom::upper_hex,
    atom::digit | atom::lower,
    atom::digit | atom::upper,
    atom::alnum,
    atom::alnum | atom::of("_"),
    atom::alnum | atom::of("_-"),
    atom::alnum | atom::of("_."),
    atom::alnum | atom::of("_.-"),
    atom::alnum | atom::of("+/="),
    atom::digit | atom::of(".,"),
    atom::blank,
    atom::emoji,
};

/// The most characters that the fine grammar cuts off either end of a token.
constexpr Position longest_piece = 4;

Position same_char_end(const Value& value) {
  Position end = 0;
  while (end < value.size && value.chars[end] == value.chars[0]) ++end;
  return end;
}

/// How many characters the lines share just before the given ends.
template <typename End>
Position shared_suffix(Values lines, End end_of) {
  const Value model = lines[0].first(end_of(lines[0]));
  Position shared = model.size;
  for (const Value& line : lines) {
    const Position end = end_of(line);
    Position length = 0;
    while (length < std::min(shared, end) &&
           line.chars[end - 1 - length] == model.chars[model.size - 1 - length]) {
      ++length;
    }
    shared = length;
  }
  return shared;
}

}  // namespace

void Cuts::add_fields() {
  const Frontier& frontier = frontier_;
  if (frontier.workspace.samples.are_regrouped) return add_groups_of_digits();
  add_runs();
  add_parts_of_runs();
  if (frontier.shared == 0 && any_of(frontier.first_atoms, atom::separators)) add_optional_leads();
  add_enclosed();
  if (const Samples& samples = frontier.workspace.samples; samples.cell_separator != atom::none)
    add([&](const Value& rest) { return samples.cell_end(rest); });
  const bool in_token = any_of(rest_[0].before(), atom::alnum) && frontier.shared > 0;
  const bool on_separator = frontier.shared > 0 && any_of(frontier.first_atoms, atom::blank);
  if (on_separator || (in_token && !any_of(frontier.first_atoms, atom::of("/\\.-_,")))) return;
  if (frontier.shared <= rest_[0].run_end(atom::alnum)) add_optional_units();
  add_up_to_separators();
  add_up_to_shared_end();
  if (may_start_free_text()) add_free_text();
}

/// All that a bracket or quote holds; and a bracket, with its contents, that only some lines have.
void Cuts::add_enclosed() {
  const Atoms opener = frontier_.workspace.samples.enclosure_of(rest_[0]);
  if (opener != atom::none &&
      all_of(rest_, [&](const Value& rest) { return rest.before() == opener; })) {
    add([&](const Value& rest) { return rest.closing(opener, 0); });
  }
  if (frontier_.shared > 0) return;
  for_each_atom(frontier_.first_atoms & atom::of("([{<\"' "), [&](Atoms lead) {
    add([&](const Value& rest) {
      const Position at = lead == atom::space ? 1 : 0;
      if (rest.at(0) != lead || closer_of(rest.at(at)) == atom::none) return Position{0};
      return std::min(rest.size, rest.closing(rest.at(at), at + 1) + 1);
    });
  });
}

/// All but the text with which every line ends, from a mark on: the name in `name.tar.gz`.
void Cuts::add_up_to_shared_end() {
  if (frontier_.shared > 0 || rest_.size() == 1) return;
  Position shared = shared_suffix(rest_, [](const Value& rest) { return rest.size; });
  const Value& model = rest_[0];
  shared = model.size - model.run_end(atom::alnum, model.size - shared);
  if (shared > 0) add([&](const Value& rest) { return rest.size - shared; });
}

void Cuts::add_runs() {
  const Atoms firsts = frontier_.first_atoms;
  for (const Atoms members : run_classes) {
    const bool is_plain =
        members == atom::digit || !any_of(members, atom::digit) || within(atom::letter, members);
    if (!any_of(firsts, members & ~atom::punctuation)) continue;
    // A class that only some lines start with would leave the others stuck in the same token.
    if (!within(firsts & atom::alnum, members) &&
        (!is_plain || frontier_.workspace.samples.are_long)) {
      continue;
    }
    add([&](const Value& rest) { return rest.run_end(members); });
  }
  if (within(firsts, atom::punctuation | atom::symbol)) {
    add(same_char_end);
    if (frontier_.shared == 0) {
      add([](const Value& rest) { return rest.run_end(atom::punctuation | atom::symbol); });
    }
  }
}

void Cuts::add_parts_of_runs() {
  const Workspace& workspace = frontier_.workspace;
  const Atoms firsts = frontier_.first_atoms;
  const bool splits_freely = !workspace.samples.are_long && workspace.is_fine();
  if (frontier_.shared == 0 && (firsts != atom::digit || splits_freely)) {
    add([](const Value& rest) { return std::min<Position>(rest.size, 1); });
  }
  if (workspace.samples.are_long || !within(firsts, atom::alnum)) return;
  const auto token_end = [](const Value& rest) { return rest.size == 0 ? 0 : rest.token_end(0); };
  const auto all_but = [&](Position count, auto end_of) {
    add([&](const Value& rest) { return end_of(rest) - std::min(count, end_of(rest)); });
  };
  if (const Position suffix = shared_suffix(rest_, token_end);
      suffix > 0 && (splits_freely || firsts != atom::digit)) {
    all_but(suffix, token_end);
  }
  if (!splits_freely) return;
  const auto case_end = [](const Value& rest) {
    return std::max(
        {rest.run_end(atom::digit), rest.run_end(atom::lower), rest.run_end(atom::upper)});
  };
  add([&](const Value& rest) {
    return rest.chars[0] == rest_[0].chars[0] ? same_char_end(rest) : 0;
  });
  add(same_char_end);
  for (Position count = 1; count <= longest_piece; ++count) {
    add([&](const Value& rest) { return std::min(count, token_end(rest)); });
    all_but(count, token_end);
  }
  for (const auto& end_of : {+case_end, +token_end}) {
    add([&](const Value& rest) {
      Position end = end_of(rest);
      const char32_t last = end > 0 ? rest.chars[end - 1] : 0;
      while (end > 0 && rest.chars[end - 1] == last) --end;
      return end;
    });
  }
}

}  // namespace inferex::model
