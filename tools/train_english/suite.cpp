#include "tools/train_english/suite.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/english/ccg/symbol.h"
#include "engine/english/meaning/denote.h"
#include "engine/english/meaning/term.h"
#include "engine/model/model.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"
#include "tools/train_english/judge.h"

namespace inferex::english {
namespace {

std::vector<std::u32string> lines_of(const nlohmann::json& row, const char* field) {
  std::vector<std::u32string> lines;
  for (const std::string& line : row.value(field, std::vector<std::string>())) {
    lines.push_back(decode_utf8(line));
  }
  return lines;
}

// A few of the task's strings are shown, and the others join the tests.
bool draw_tests(Task& task) {
  constexpr std::ptrdiff_t samples_shown = 3, negatives_shown = 2;
  if (task.samples.empty()) return false;
  const auto hide = [](auto& shown, std::ptrdiff_t count, auto& hidden) {
    for (std::ptrdiff_t next = 0; std::ssize(shown) > count; ++next) {
      const auto line = shown.begin() + (2 * next + 1) % std::ssize(shown);
      hidden.push_back(*line);
      shown.erase(line);
    }
  };
  hide(task.samples, samples_shown, task.accept);
  hide(task.negatives, negatives_shown, task.reject);
  try {
    add_tests(parse_regex(task.truth_text), task);
    return !task.accept.empty();
  } catch (const InputError&) {
    return false;
  }
}

Regex with_formats(const Regex& regex) {
  if (regex.kind() != Regex::Kind::capture) return map_children(regex, with_formats);
  std::string id(regex.name());
  std::ranges::replace(id, '_', '-');
  if (formats::find(id) == nullptr) throw InputError("no format is called " + id);
  Terms terms;
  return Denoter(terms).regex_of(terms.make(Op::format, terms.text(id)));
}

std::vector<Guess> guesses_for(Lines samples, Lines negatives, std::size_t top) {
  std::vector<Guess> guesses;
  Problem problem{.examples = {samples.begin(), samples.end()},
                  .negatives = {negatives.begin(), negatives.end()},
                  .top = top};
  std::ranges::sort(problem.examples);
  std::ranges::sort(problem.negatives);
  for (const Hypothesis& each : model::search(problem).ranked)
    guesses.push_back({each.regex, each.cost, each.probability});
  return guesses;
}

}  // namespace

Query query_of(const Task& task) {
  return {.description = task.description,
          .samples = task.samples,
          .negatives = task.negatives,
          .guess = guesses_for};
}

Task task_of(std::string description, std::string truth) {
  Terms terms;
  Regex regex = truth.starts_with("term ")
                    ? Denoter(terms).regex_of(
                          read_term(std::string_view(truth).substr(truth.find(' ') + 1), terms))
                    : with_formats(parse_regex(truth, Notation::boolean));
  return {std::move(description), std::move(truth), std::move(regex)};
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw InputError("cannot read " + path);
  return (std::ostringstream() << file.rdbuf()).str();
}

Suite read_suite(const std::string& path) {
  const std::string text = read_file(path);
  Suite suite;
  for (const std::string_view line : pieces(text, "\n")) {
    const auto row = nlohmann::json::parse(line);
    Task task = task_of(row.at("description"), row.value("truth", R"([^\s\S])"));
    task.samples = lines_of(row, "examples");
    task.negatives = lines_of(row, "negatives");
    task.accept = lines_of(row, "accept");
    task.reject = lines_of(row, "reject");
    task.truth_text = row.value("reference", task.truth_text);
    if (std::ranges::find_first_of(task.samples, task.negatives) != task.samples.end()) continue;
    if (row.contains("reference") && task.accept.empty() && !draw_tests(task)) continue;
    suite.push_back(std::move(task));
  }
  return suite;
}

Fold fold_of(const Suite& suite, std::size_t index, std::size_t count) {
  Fold fold;
  for (std::size_t i = 0; i < suite.size(); ++i) {
    (i % count == index ? fold.held_out : fold.training).push_back(suite[i]);
  }
  return fold;
}

}  // namespace inferex::english
