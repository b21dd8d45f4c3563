#include "tools/tasks/task.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/automata/compare.h"
#include "engine/automata/matcher.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::tasks {
namespace {

/// Further lines are real text, and a few in ten are strays.
constexpr double least_accepted_share = 0.9;

std::vector<std::u32string> decoded_and_sorted(const Strings& lines) {
  std::vector<std::u32string> decoded(lines.size());
  std::ranges::transform(lines, decoded.begin(), decode_utf8);
  std::ranges::sort(decoded);
  return decoded;
}

std::optional<Regex> tree_of(const std::string& text, Notation notation) {
  try {
    return text.empty() ? std::nullopt : std::optional(parse_regex(text, notation));
  } catch (const std::runtime_error&) {  // A reference may use lookahead, or any Python syntax.
    return std::nullopt;
  }
}

Task task_of(const nlohmann::json& row, const std::string& suite) {
  Task task{.id = row.value("id", ""),
            .suite = suite,
            .kind = row.value("kind", ""),
            .examples = row.value("examples", Strings()),
            .negatives = row.value("negatives", Strings()),
            .description = row.value("description", ""),
            .accept = row.value("accept", Strings()),
            .reject = row.value("reject", Strings()),
            .answer_text = row.value("reference", row.value("truth", ""))};
  task.answer =
      tree_of(task.answer_text, row.contains("reference") ? Notation::standard : Notation::boolean);
  if (row.contains("cost")) task.cost = row["cost"].get<double>();
  return task;
}

}  // namespace

Problem Task::problem() const {
  return {.examples = decoded_and_sorted(examples), .negatives = decoded_and_sorted(negatives)};
}

bool Task::solved_by(const Regex& regex) const {
  if (accept.empty()) {
    // Suites are written over printable ASCII, and say nothing of other characters.
    static const Regex printable = parse_regex(R"([\t -~]*)");
    return answer &&
           surely_same_language(Regex::both({regex, printable}), Regex::both({*answer, printable}));
  }
  Matcher matcher(regex);
  const auto matches = [&](const std::string& line) { return matcher.matches(line); };
  return static_cast<double>(std::ranges::count_if(accept, matches)) >=
             least_accepted_share * static_cast<double>(accept.size()) &&
         std::ranges::none_of(reject, matches) && std::ranges::all_of(examples, matches) &&
         std::ranges::none_of(negatives, matches);
}

std::vector<Task> load_suite(const std::string& path) {
  std::ifstream file(path);
  const std::string suite = std::filesystem::path(path).stem();
  std::vector<Task> tasks;
  for (std::string line; std::getline(file, line);) {
    try {
      tasks.push_back(task_of(nlohmann::json::parse(line), suite));
    } catch (const nlohmann::json::exception& error) {
      throw InputError(path + ":" + std::to_string(tasks.size() + 1) + ": " + error.what());
    }
  }
  if (tasks.empty()) throw InputError("no tasks in " + path);
  return tasks;
}

}  // namespace inferex::tasks
