#include "tools/train_english/dialogue.h"

#include "engine/automata/matcher.h"
#include "engine/infer/infer.h"
#include "engine/regex/parse.h"
#include "engine/text/errors.h"
#include "engine/text/utf8.h"

namespace inferex::english {
namespace {

constexpr std::size_t most_questions = 5, midway = 2, most_dialogues = 200;

std::optional<std::string> question_for(const Task& task) {
  std::vector<std::string> lines;
  lines.reserve(task.samples.size() + task.negatives.size());
  for (const auto* kind : {&task.samples, &task.negatives}) {
    for (const std::u32string& line : *kind) lines.push_back(encode_utf8(line));
  }
  const std::vector<std::string_view> views(lines.begin(), lines.end());
  return infer({.examples = std::span(views).first(task.samples.size()),
                .negatives = std::span(views).subspan(task.samples.size()),
                .description = task.description,
                .top = 1,
                .ask = true})
      .question;
}

void add_dialogue(Task task, Suite& stages) {
  Matcher reference(parse_regex(task.truth_text));
  for (std::size_t asked = 1; asked <= most_questions; ++asked) {
    const std::optional<std::string> question = question_for(task);
    if (!question) return;
    (reference.matches(*question) ? task.samples : task.negatives)
        .push_back(decode_utf8(*question));
    if (asked == midway || asked == most_questions) stages.push_back(task);
  }
}

}  // namespace

Suite after_questions(const Suite& suite) {
  Suite stages;
  for (const Task& task : std::span(suite).first(std::min(suite.size(), most_dialogues))) {
    try {
      add_dialogue(task, stages);
    } catch (const InputError&) {
      continue;  // Its reference is not regular.
    }
  }
  return stages;
}

}  // namespace inferex::english
