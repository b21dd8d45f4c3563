#include "tools/train_english/suite.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/english/ccg/pieces.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

std::vector<std::u32string> sorted_lines(const nlohmann::json& row, const char* field) {
  std::vector<std::u32string> lines;
  for (const std::string& line : row.value(field, std::vector<std::string>())) {
    lines.push_back(decode_utf8(line));
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

}  // namespace

Task task_of(std::string description, std::string truth) {
  Regex regex = parse_regex(truth, Notation::boolean);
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
    Task& task = suite.emplace_back(task_of(row.at("description"), row.at("truth")));
    task.samples = sorted_lines(row, "examples");
    task.negatives = sorted_lines(row, "negatives");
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
