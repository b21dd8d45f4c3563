#include "tools/train_costs/task.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/dialects/print.h"
#include "engine/model/atoms.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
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

std::size_t count_matches(Matcher& matcher, const std::vector<std::u32string>& lines) {
  return static_cast<std::size_t>(
      std::count_if(lines.begin(), lines.end(),
                    [&](const std::u32string& line) { return matcher.matches(line); }));
}

}  // namespace

Task::Task(const std::string& json_line, std::string suite_name) : suite(std::move(suite_name)) {
  const auto row = nlohmann::json::parse(json_line);
  id = row.at("id");
  problem.examples = decoded_and_sorted(row.at("examples"));
  problem.negatives = decoded_and_sorted(row.value("negatives", Lines()));
  accept_ = decoded_and_sorted(row.value("accept", Lines()));
  reject_ = decoded_and_sorted(row.value("reject", Lines()));
  // The two tasks of one log event are named EVENT-run and EVENT-spread.
  const bool is_log = id.ends_with("-run") || id.ends_with("-spread");
  family = is_log ? id.substr(0, id.rfind('-')) : id;
  try {
    const std::string answer = row.value("reference", row.value("truth", ""));
    if (!answer.empty()) model_answer = parse_regex(answer);
  } catch (const InputError&) {
    if (accept_.empty()) throw;
  }
  if (accept_.empty()) return;

  add_probes(problem.examples.front());
  if (model_answer && problem.examples.back().size() < 30) add_probes(problem.examples.back());
}

std::optional<Task> Task::with_a_negative(std::size_t choice) const {
  if (!model_answer || reject_.empty()) return std::nullopt;
  Task task = *this;
  task.problem.negatives = {reject_[choice % reject_.size()]};
  task.weight /= 2;
  return task;
}

std::optional<Task> Task::with_examples(std::size_t count) const {
  if (accept_.empty() || problem.examples.size() <= count) return std::nullopt;
  Task task = *this;
  // The examples are sorted, so neighbours would be more alike than lines that a user picks.
  for (std::size_t i = 1; i < count; ++i) {
    task.problem.examples[i] = problem.examples[i * (problem.examples.size() - 1) / (count - 1)];
  }
  task.problem.examples.resize(count);
  task.weight = 0.5F;
  return task;
}

void Task::add_probes(const std::u32string& example) {
  Matcher model(model_answer.value_or(Regex::nothing()));
  for (std::size_t start = 0, end = 0; start < example.size(); start = end) {
    const full::Atoms kind = full::kind_of(full::atom_of(example[start]));
    while (end < example.size() && full::any_of(full::atom_of(example[end]), kind)) ++end;
    const std::u32string token = example.substr(start, end - start);
    const auto probe = [&](const std::u32string& replacement) {
      std::u32string line = std::u32string(example).replace(start, token.size(), replacement);
      (model.matches(line) ? fair_ : damaged_).push_back(std::move(line));
    };
    const auto holds_token = [&](const std::u32string& line) {
      return line.find(token) != line.npos;
    };
    const std::u32string head = token.substr(0, token.size() - 1);
    const char32_t last = token.back();
    const char32_t sibling = last % 2 == 0 ? last + 1 : last - 1;
    probe(head + (kind == full::atom::digit ? U'x' : kind == full::atom::letter ? U'?' : U'0'));
    // Without a model answer, only damage that is plainly damage can be judged.
    const bool is_constant_word = kind == full::atom::letter && token.size() > 2 &&
                                  std::all_of(accept_.begin(), accept_.end(), holds_token);
    if (model_answer || is_constant_word) probe(head + sibling);
    if (!model_answer) continue;
    probe(token + last + last);
    probe(U"");
  }
}

bool Task::solved_by(const Regex& regex) const {
  if (accept_.empty()) return model_answer && surely_same_language(regex, *model_answer, 2000);
  Matcher matcher(regex);
  return 10 * count_matches(matcher, accept_) >= 9 * accept_.size() &&
         count_matches(matcher, reject_) == 0;
}

Task::Verdict Task::judge(const Regex& regex) {
  const auto [entry, added] = verdicts_.try_emplace(regex.hash());
  Verdict& verdict = entry->second;
  if (!added) return verdict;
  verdict.right = solved_by(regex);
  if (!verdict.right && (accept_.empty() || !model_answer)) return verdict;
  constexpr float for_being_wrong = 3;
  const float per_probe = model_answer ? 0.35F : 0.12F;
  constexpr float per_character = 0.025F;
  Matcher matcher(regex);
  const std::size_t misjudged =
      count_matches(matcher, damaged_) + fair_.size() - count_matches(matcher, fair_);
  const float fault = (verdict.right ? 0 : for_being_wrong) +
                      per_probe * static_cast<float>(misjudged) +
                      per_character * static_cast<float>(print(regex).text.size());
  verdict.merit = std::exp(-std::min(fault, 60.0F));
  return verdict;
}

std::vector<Task> load_suite(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw InputError("cannot read " + path);
  std::vector<Task> tasks;
  for (std::string line; std::getline(file, line);) {
    tasks.emplace_back(line, std::filesystem::path(path).stem());
  }
  return tasks;
}

}  // namespace inferex::train_costs
