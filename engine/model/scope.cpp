#include "engine/model/scope.h"

#include "engine/model/column.h"

namespace inferex::full {
namespace {

std::size_t mean_length(Values examples) { return total_length(examples) / examples.size(); }

template <typename Predicate>
std::size_t count_of(Values examples, Predicate holds) {
  return static_cast<std::size_t>(std::count_if(examples.begin(), examples.end(), holds));
}

bool has_time_of_day(const Value& line) {
  for (Position i = 1; i + 4 < line.size; ++i) {
    if (!any_of(line.atoms[i], atom::of(":.")) || line.atoms[i - 1] != atom::digit) continue;
    const Position end = line.run_end(atom::digit, i + 1);
    if (end == i + 3 && line.at(end) == line.atoms[i] && line.at(end + 1) == atom::digit) {
      return true;
    }
  }
  return false;
}

/// People who make up an example type `123`, `9876` or `abc`.
bool recites(const Value& line) {
  for (const int step : {1, -1}) {
    Position run = 1;
    for (Position i = 1; i < line.size; ++i) {
      run = line.chars[i] == line.chars[i - 1] + step ? run + 1 : 1;
      const bool is_whole_token =
          !any_of(line.atoms[i + 1] | *(line.atoms + i - run), kind_of(line.atoms[i]));
      if (run >= (is_whole_token && step == 1 ? 3 : 4)) return true;
    }
  }
  return false;
}

bool has_number_of(char32_t digit, const Value& line) {
  for (Position start = 0, end = 0; start < line.size; start = end) {
    end = line.token_end(start);
    const std::u32string_view token = line.first(end).from(start).text();
    if (token.size() > 1 && token.find_first_not_of(digit) == std::u32string_view::npos) {
      return true;
    }
  }
  return false;
}

bool look_made_up(Values examples) {
  const auto shows = [&](char32_t digit) {
    return count_of(examples, [&](const Value& line) { return has_number_of(digit, line); }) > 0;
  };
  return count_of(examples, recites) >= (examples.size() <= 3 ? 1U : 2U) ||
         (shows(U'9') && shows(U'0'));
}

}  // namespace

bool are_long_lines(Values examples) {
  const bool has_blanks =
      !all_of(examples, [](const Value& line) { return !any_of(line.all_atoms(), atom::blank); });
  return mean_length(examples) > (has_blanks ? 20 : 26);
}

Atoms find_record_separators(Values examples) {
  if (examples.size() < 3) return atom::none;
  Atoms regular = examples[0].all_atoms() & atom::of(",;|\t/:=");
  for_each_atom(regular, [&](Atoms one) {
    const auto count = [&](const Value& line) {
      return std::count(line.atoms, line.atoms + line.size, one);
    };
    const auto expected = count(examples[0]);
    if (!all_of(examples, [&](const Value& line) { return count(line) == expected; })) {
      regular &= ~one;
    }
  });
  return regular;
}

Scope scope_of(Values examples, bool long_lines, bool has_negatives) {
  if (long_lines) {
    const bool timed =
        mean_length(examples) > 45 && 2 * count_of(examples, has_time_of_day) > examples.size();
    return timed ? Scope::logs : Scope::lines;
  }
  if (has_negatives) {
    const Column whole(examples);
    const bool is_formatted =
        any_of(whole.atoms, atom::digit) && !within(whole.common_atoms, atom::alnum);
    if (!is_formatted) return Scope::deliberate;
  }
  if (examples.size() == 1) return Scope::single;
  if (look_made_up(examples)) return Scope::made_up;
  if (examples.size() <= 3) return Scope::few;
  return Column(examples).shapes <= Shapes::same_short ? Scope::codes : Scope::values;
}

}  // namespace inferex::full
