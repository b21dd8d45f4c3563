#include "scripts/train_costs/task.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/errors.h"
#include "engine/regex/parse.h"
#include "engine/regex/print.h"
#include "engine/synthesis/full/atoms.h"
#include "engine/text/utf8.h"

namespace inferex::train_costs {
namespace {

using Lines = std::vector<std::string>;

std::vector<std::u32string> decoded_and_sorted(const Lines& lines) {
  std::vector<std::u32string> decoded(lines.size());
  std::transform(lines.begin(), lines.end(), decoded.begin(), decode_utf8);
  std::sort(decoded.begin(), decoded.end());
  return decoded;
}

template <typename Line>
std::size_t count_matches(Matcher& matcher, const std::vector<Line>& lines) {
  return static_cast<std::size_t>(std::count_if(
      lines.begin(), lines.end(), [&](const Line& line) { return matcher.matches(line); }));
}

bool equal_within_limit(const Regex& a, const Regex& b) {
  try {
    return same_language(a, b, 2000);
  } catch (const LimitError&) {
    return false;
  }
}

}  // namespace

Task::Task(const std::string& json_line, std::string suite_name) : suite(std::move(suite_name)) {
  const auto row = nlohmann::json::parse(json_line);
  id = row.at("id");
  problem.examples = decoded_and_sorted(row.at("examples"));
  problem.negatives = decoded_and_sorted(row.value("negatives", Lines()));
  problem.line_count = problem.examples.size();
  accept_ = row.value("accept", Lines());
  reject_ = row.value("reject", Lines());
  // Log tasks are named SYSTEM-EVENT-run or SYSTEM-EVENT-spread.
  const bool is_log = id.ends_with("-run") || id.ends_with("-spread");
  family = row.value("truth", is_log ? id.substr(0, id.find('-')) : id);
  try {
    const std::string answer = row.value("reference", row.value("truth", ""));
    if (!answer.empty()) model_answer = parse_regex(answer);
  } catch (const InputError&) {
    if (accept_.empty()) throw;
  }
  if (!accept_.empty()) damage_examples();
}

/// Spoils one token of an example at a time: a constant word, a number or a punctuation mark.
void Task::damage_examples() {
  const std::u32string& example = problem.examples[0];
  for (std::size_t start = 0, end = 0; start < example.size(); start = end) {
    const full::Atoms kind = full::kind_of(full::atom_of(example[start]));
    while (end < example.size() && full::any_of(full::atom_of(example[end]), kind)) ++end;
    const std::u32string token = example.substr(start, end - start);
    const auto holds_token = [&, bytes = encode_utf8(token)](const std::string& line) {
      return line.find(bytes) != std::string::npos;
    };
    std::u32string damaged = example;
    if (kind == full::atom::letter) {
      const bool constant =
          token.size() > 2 && std::all_of(accept_.begin(), accept_.end(), holds_token);
      damaged[end - 1] = constant ? damaged[end - 1] ^ 1U : U'?';
    } else {
      damaged[start] = kind == full::atom::digit ? U'x' : U'0';
    }
    damaged_.push_back(std::move(damaged));
  }
  if (!model_answer) return;
  Matcher model(*model_answer);
  std::erase_if(damaged_, [&](const std::u32string& line) { return model.matches(line); });
}

bool Task::solved_by(const Regex& regex) const {
  if (accept_.empty()) return model_answer && equal_within_limit(regex, *model_answer);
  Matcher matcher(regex);
  return 10 * count_matches(matcher, accept_) >= 9 * accept_.size() &&
         count_matches(matcher, reject_) == 0;
}

float Task::merit_of(const Regex& regex) {
  const auto [entry, added] = merits_.try_emplace(regex.hash(), 0);
  if (!added || !solved_by(regex)) return entry->second;
  constexpr float per_damaged_line = 0.2F;
  constexpr float per_character = 0.02F;
  constexpr float unlike_the_model = 0.5F;
  Matcher matcher(regex);
  const float fault =
      per_damaged_line * static_cast<float>(count_matches(matcher, damaged_)) +
      per_character * static_cast<float>(print(regex).text.size()) +
      (model_answer && !equal_within_limit(regex, *model_answer) ? unlike_the_model : 0);
  return entry->second = std::exp(-std::min(fault, 60.0F));
}

std::vector<Task> load_suite(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw InputError("cannot read " + path);
  std::vector<Task> tasks;
  for (std::string line; std::getline(file, line);) {
    tasks.emplace_back(line, std::filesystem::path(path).stem());
  }
  // A large suite counts for more than a small one, but not in proportion.
  for (Task& task : tasks) task.weight = 5 / std::cbrt(static_cast<float>(tasks.size()));
  return tasks;
}

}  // namespace inferex::train_costs
