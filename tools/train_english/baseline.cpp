#include <algorithm>
#include <limits>

#include "tools/train_english/abstraction.h"
#include "tools/train_english/published.h"

namespace inferex::english {
namespace {

bool stands_for(const std::string& word, const Token& token) {
  return word == token.word || word == token.placeholder;
}

// The edit distance in words. Fills `values` with the tokens that the placeholders line up with.
std::size_t align(const std::vector<std::string>& phrase, const std::vector<Token>& tokens,
                  std::vector<std::string>& values) {
  std::vector distance(phrase.size() + 1, std::vector<std::size_t>(tokens.size() + 1));
  const auto diagonal = [&](std::size_t i, std::size_t j) {
    const std::size_t change = is_placeholder(phrase[i]) ? 3 : 1;
    return distance[i + 1][j + 1] + (stands_for(phrase[i], tokens[j]) ? 0 : change);
  };
  for (std::size_t i = phrase.size() + 1; i-- > 0;) {
    for (std::size_t j = tokens.size() + 1; j-- > 0;) {
      distance[i][j] =
          i == phrase.size() || j == tokens.size()
              ? phrase.size() - i + tokens.size() - j
              : std::min({diagonal(i, j), distance[i + 1][j] + 1, distance[i][j + 1] + 1});
    }
  }
  for (std::size_t i = 0, j = 0; i < phrase.size() && j < tokens.size();) {
    const bool lines_up = distance[i][j] == diagonal(i, j);
    const bool drops_word = !lines_up && distance[i][j] == distance[i + 1][j] + 1;
    if ((lines_up || drops_word) && is_placeholder(phrase[i])) {
      values.push_back(lines_up ? tokens[j].text : "");
    }
    i += lines_up || drops_word ? 1 : 0;
    j += drops_word ? 0 : 1;
  }
  return distance[0][0];
}

}  // namespace

std::size_t solved_by_nearest_template(const Fold& fold) {
  Terms terms;
  std::vector<Template> templates;
  for (const Task& task : fold.training) {
    templates.push_back(abstraction_of(bare_sentence(task.description), task.truth, terms).whole);
  }
  Judge judge;
  return std::count_if(fold.held_out.begin(), fold.held_out.end(), [&](const Task& task) {
    const Sentence sentence = bare_sentence(task.description);
    std::size_t least = std::numeric_limits<std::size_t>::max();
    Regex nearest;
    for (const Template& candidate : templates) {
      std::vector<std::string> values;
      const std::size_t distance = align(candidate.phrase, sentence.tokens, values);
      if (distance >= least) continue;
      least = distance;
      nearest = instance_of(candidate.term, values, terms);
    }
    return judge.equal(nearest, task.truth);
  });
}

}  // namespace inferex::english
