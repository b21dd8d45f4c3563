#include "tools/train_costs/replies.h"

#include <algorithm>

#include "engine/infer/question.h"
#include "engine/model/model.h"
#include "engine/regex/offsets.h"
#include "engine/text/utf8.h"

namespace inferex::train_costs {

namespace {

constexpr std::size_t most_questions = 5;
constexpr std::size_t most_marked = 2;

void answer_questions(Lesson& lesson, const model::Model& model, std::size_t count) {
  Problem& problem = lesson.problem;
  problem.top = question_top;
  for (; count > 0; --count) {
    std::vector<std::string> encoded(problem.examples.size());
    std::ranges::transform(problem.examples, encoded.begin(),
                           [](const std::u32string& line) { return encode_utf8(line); });
    const std::vector<std::string_view> samples(encoded.begin(), encoded.end());
    const auto question = choose_question(model::search(problem, model).ranked, samples, {}, {});
    if (!question) return;
    const std::u32string line = decode_utf8(*question);
    Lines& lines = lesson.wants(line) ? problem.examples : problem.negatives;
    lines.insert(std::ranges::upper_bound(lines, line), line);
  }
}

void mark_negatives(Lesson& lesson, const model::Model& model, std::size_t count) {
  lesson.problem.top = 1;
  for (const Hypothesis& answer : model::search(lesson.problem, model).ranked) {
    for (const std::u32string& line : lesson.reject) {
      if (count == 0 || !matches_whole(answer.regex, line)) continue;
      lesson.problem.negatives.push_back(line);
      --count;
    }
  }
}

}  // namespace

std::optional<Lesson> after_reply(Lesson lesson, const model::Model& model, Random& random) {
  if (lesson.reply == Lesson::Reply::none) return lesson;
  const auto shown = [&] {
    return lesson.problem.examples.size() + lesson.problem.negatives.size();
  };
  const std::size_t before = shown();
  if (lesson.reply == Lesson::Reply::answers_questions) {
    answer_questions(lesson, model, 1 + random() % most_questions);
  } else {
    mark_negatives(lesson, model, 1 + random() % most_marked);
  }
  return shown() == before ? std::nullopt : std::optional(std::move(lesson));
}

}  // namespace inferex::train_costs
